"""Each game of a night as a scoresheet: a row to a hand, and a cell to a round."""

from collections.abc import Sequence
from typing import NamedTuple, cast

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from napalm_ledger.books.journal import stars
from napalm_ledger.books.models import Player
from napalm_ledger.engine import story
from napalm_ledger.engine.entries import EndHand, Round
from napalm_ledger.engine.rules import STAGES
from napalm_ledger.engine.table import Game, Step

from ..templatetags.ledger import face
from .night import NightStory

Faces = dict[str, SafeString]


class Row(NamedTuple):
    number: int
    is_starred: bool
    dealer: SafeString
    pot: int
    cells: list[str]


class Scoresheet(NamedTuple):
    number: int
    winner: Player | None
    outcome: str
    rows: list[Row]


def scoresheets(told: NightStory) -> list[Scoresheet]:
    book, starred = told.book, stars.starred_hands(told.book)
    faces = {name: face(player, "alone") for name, player in book.players.items()}
    sheets = []
    for game, finished, _ in story.split_into_games(book.steps):
        winner = book.players[finished.winner] if finished and finished.winner else None
        outcome = "ended early" if finished else "under way"
        rows = [
            _row(book.steps[hand.span.start : hand.span.stop], faces, hand in starred)
            for hand in told.hands
            if hand.game == game.number
        ]
        taken = f"{winner} takes {told.worth(game.pot)}"
        sheets.append(Scoresheet(game.number, winner, taken if winner else outcome, rows))
    return sheets


def _row(steps: Sequence[Step], faces: Faces, is_starred: bool) -> Row:
    game = cast(Game, steps[0].after.game)
    played = (step for step in steps if isinstance(step.entry, Round | EndHand))
    cells = [*(_cell(step, faces) for step in played), *[""] * len(STAGES)][: len(STAGES)]
    return Row(game.hands, is_starred, faces[game.dealer], game.pot, cells)


def _cell(step: Step, faces: Faces) -> str:
    """In Python, since a night has hundreds, and a template is slow to draw so many."""
    entry = step.entry
    if not isinstance(entry, Round):
        return "ended early"
    if step.token and step.payouts:
        return format_html('{} <b class="token">takes the pot</b>', faces[step.token])
    if step.token:
        held = step.after.tokens(step.token)
        return format_html('{} <span class="token">token {}</span>', faces[step.token], held)
    if not entry.winners:
        return format_html("{} no token", faces[entry.yes[0]]) if entry.yes else "–"
    winners = mark_safe("".join(faces[name] for name in entry.winners))
    losers = [name for name in entry.yes + entry.challengers if name not in entry.winners]
    if not losers:
        return format_html("{} tie, nothing moves", winners)
    return format_html(
        '{} <b class="gain">+{}</b>{} from <span class="losers">{}</span>',
        winners,
        f"{step.side_payments[0].chips * len(losers):,}",
        " each" if entry.winners[1:] else "",
        mark_safe("".join(faces[name] for name in losers)),
    )
