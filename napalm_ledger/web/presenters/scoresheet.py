"""Each game of a night as a scoresheet: a row for each hand, and a cell for each round."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple, cast

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from napalm_ledger.books.journal import stars
from napalm_ledger.books.models import Player
from napalm_ledger.engine.entries import EndHand, Round
from napalm_ledger.engine.rules import STAGES
from napalm_ledger.engine.story import split_into_games
from napalm_ledger.engine.table import Game, Step

from ..templatetags.ledger import face
from .night import NightStory

Faces = dict[str, SafeString]  # The HTML of each player's face, by name.


class HandRow(NamedTuple):
    number: int
    is_starred: bool
    dealer: SafeString
    pot: int
    cells: list[str]  # One for each stage, empty if it was not played.


class Scoresheet(NamedTuple):
    number: int
    winner: Player | None
    outcome: str
    rows: list[HandRow]


def scoresheets(story: NightStory) -> list[Scoresheet]:
    book = story.book
    starred_hands = stars.starred_hands(book)
    faces = {name: face(player, "alone") for name, player in book.players.items()}
    all_scoresheets = []
    for game_story in split_into_games(book.steps):
        game = game_story.game
        finished = game_story.finished
        winner = book.players[finished.winner] if finished and finished.winner else None
        if winner:
            outcome = f"{winner} takes {story.format_worth(game.pot)}"
        else:
            outcome = "ended early" if finished else "under way"
        rows = [
            _hand_row(book.steps[hand.span.start : hand.span.stop], faces, hand in starred_hands)
            for hand in story.hands
            if hand.game == game.number
        ]
        all_scoresheets.append(Scoresheet(game.number, winner, outcome, rows))
    return all_scoresheets


def _hand_row(steps: Sequence[Step], faces: Faces, is_starred: bool) -> HandRow:
    deal = steps[0]
    game = cast(Game, deal.after.game)
    cells = [_cell(step, faces) for step in steps if isinstance(step.entry, Round | EndHand)]
    cells += [""] * (len(STAGES) - len(cells))
    return HandRow(game.hands, is_starred, faces[game.dealer], game.pot, cells)


def _cell(step: Step, faces: Faces) -> str:
    """Return the HTML for one round, or for the early end of a hand.

    It is built in Python, since a night has hundreds, and a template is slow to draw so many.
    """
    entry = step.entry
    if not isinstance(entry, Round):
        return "ended early"
    if step.token and step.payouts:
        return format_html('{} <b class="token">takes the pot</b>', faces[step.token])
    if step.token:
        tokens = step.after.tokens(step.token)
        return format_html('{} <span class="token">token {}</span>', faces[step.token], tokens)
    if not entry.yes:
        return "–"
    if not entry.winners:  # A lone last yes, which the house rules give nothing.
        return format_html("{} no token", faces[entry.yes[0]])
    losers = [name for name in entry.yes + entry.challengers if name not in entry.winners]
    if not losers:
        return format_html("{} tie, nothing moves", _join_faces(entry.winners, faces))
    chips_per_winner = step.side_payments[0].chips * len(losers)
    return format_html(
        '{winners} <b class="gain">+{chips}</b>{each} from <span class="losers">{losers}</span>',
        winners=_join_faces(entry.winners, faces),
        chips=f"{chips_per_winner:,}",
        each=" each" if len(entry.winners) > 1 else "",
        losers=_join_faces(losers, faces),
    )


def _join_faces(names: Iterable[str], faces: Faces) -> SafeString:
    return mark_safe("".join(faces[name] for name in names))
