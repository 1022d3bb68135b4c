"""Whether a pot won in an open night is the group's biggest. Its totals are not stored yet."""

from django.db.models import Max

from ..journal.book import Book
from ..models import Highlight, JournalLine
from .scope import CHIPS, Scope

FEWEST_GAMES_FOR_A_RECORD = 10  # Before that, nearly any pot would be one.


def is_record_pot(book: Book) -> bool:
    """Whether the night's latest game was won, with a bigger pot than any before it.

    During a game it makes no query, so that saving a round stays quick.
    """
    table = book.table
    if table.game or table.closed or not table.finished or not table.finished[-1].winner:
        return False
    *earlier, latest = table.finished
    pots_tonight = [finished.game.pot for finished in earlier if finished.winner]
    if latest.game.pot <= max(pots_tonight, default=0):
        return False

    night = book.night
    scope = Scope(night.currency if night.chip_value else CHIPS)
    pots = Highlight.objects.filter(scope.in_unit, kind=Highlight.Kind.POT)
    biggest = pots.aggregate(biggest=Max(scope.amount_field))["biggest"]
    if biggest is None and not pots_tonight:
        return False  # There is no record to beat.
    amount = latest.game.pot * (night.chip_value or 1)
    return amount > (biggest or 0) and _has_played_enough_games()


def _has_played_enough_games() -> bool:
    games = JournalLine.objects.filter(type="start_game", in_force=True, night__binned=False)
    return games[:FEWEST_GAMES_FOR_A_RECORD].count() == FEWEST_GAMES_FOR_A_RECORD
