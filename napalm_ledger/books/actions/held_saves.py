"""Landing the saves that a table has held: in order, once each, and only where they still fit.

A save does not name a version, since a side bet or a new name elsewhere must not turn it away.
It names the play that it follows instead.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, assert_never
from uuid import UUID

from django.db import transaction

from napalm_ledger.engine import codec
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.play import apply_entry
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.table import Step

from ..journal import main_button, writing
from ..journal.book import Book, reload_book
from ..journal.writing import Stamp
from ..models import Change, Night, Twin

PLAYS = (e.StartGame, e.Deal, e.Round, e.EndHand, e.EndGame)
MOVED_ON = "Something else was recorded there in the meantime."


@dataclass(frozen=True)
class PlaySave:
    """A deal, a round or the next game. Players go by their attendance ids."""

    key: UUID
    era: int
    entry: e.Entry
    follows: int | UUID  # A line's number, or the key of the save that made that line.
    hand: Sequence[str]


@dataclass(frozen=True)
class UndoRedoSave:
    key: UUID
    era: int
    is_redo: bool
    reverses: int | UUID  # A change's key, or the number of a line that no change made.


@dataclass(frozen=True)
class Press:
    """A save of version 1.0.0, which says only which button was pressed, on which version."""

    key: UUID
    version: int
    button: str
    marked: e.Round


HeldSave = PlaySave | UndoRedoSave | Press


class SavesOutcome(NamedTuple):
    book: Book
    landed: int
    refusal: Refusal | None  # Why the next one did not land. Those behind it were not tried.


@transaction.atomic
def apply_held_saves(night: Night, saves: Sequence[HeldSave]) -> SavesOutcome:
    book = reload_book(night)
    for count, save in enumerate(saves):
        try:
            if not _is_known(night, save.key):
                book = _land(book, save)
        except Refusal as refusal:
            return SavesOutcome(book, count, refusal)
    return SavesOutcome(book, len(saves), None)


def latest_play(book: Book) -> int:
    """The number of the line that the next save will follow, or 0."""
    lines = reversed(book.lines)
    return next((ln.number for ln in lines if ln.in_force and isinstance(ln.entry, PLAYS)), 0)


def next_to_undo(book: Book) -> int | UUID | None:
    if book.change_to_undo:
        return book.change_to_undo.key
    return book.line_numbers[-1] if book.can_undo else None


def _is_known(night: Night, key: UUID) -> bool:
    return night.changes.filter(key=key).exists() or night.twins.filter(key=key).exists()


def _land(book: Book, save: HeldSave) -> Book:
    if not isinstance(save, Press) and save.era != book.night.era:
        raise Refusal("The ledger was restored from a backup in the meantime.")
    match save:
        case PlaySave():
            return _play(book, save)
        case UndoRedoSave():
            return _reverse(book, save)
        case Press():
            return _press(book, save)
        case _:
            assert_never(save)


def _play(book: Book, save: PlaySave) -> Book:
    try:
        entry = codec.rename_players(save.entry, book.names.__getitem__)
        hand = tuple(book.names[ref] for ref in save.hand)
    except KeyError:
        raise Refusal("Someone in it is no longer part of this night.") from None
    follows = _line_made_by(book, save.follows) if isinstance(save.follows, UUID) else save.follows
    if follows not in (0, *book.line_numbers):
        raise Refusal("What came before it was undone or corrected in the meantime.")

    start = book.line_numbers.index(follows) + 1 if follows else 0
    for number, step in zip(book.line_numbers[start:], book.steps[start:], strict=True):
        if isinstance(step.entry, PLAYS):
            if not (e.is_same_entry(step.entry, entry) and _hand_of(step) == hand):
                raise Refusal(MOVED_ON)
            Twin.objects.create(night=book.night, key=save.key, line=number)
            return book

    if _hand_of(apply_entry(book.table, entry)) != hand:
        raise Refusal("Someone came, went or changed seats in the meantime.")
    return writing.record(book, Stamp(book.version, save.key), [entry])


def _line_made_by(book: Book, key: UUID) -> int | None:
    if change := book.night.changes.filter(key=key, kind=Change.Kind.PLAY).first():
        return int(change.added[-1])
    return book.night.twins.filter(key=key).values_list("line", flat=True).first()


def _hand_of(step: Step) -> tuple[str, ...]:
    hand = step.before.hand or step.after.hand
    return hand.players if hand else ()


def _reverse(book: Book, save: UndoRedoSave) -> Book:
    stamp = Stamp(book.version, save.key)
    if save.is_redo and book.change_to_redo and book.change_to_redo.key == save.reverses:
        return writing.redo(book, stamp)
    if not save.is_redo and next_to_undo(book) == save.reverses:
        return writing.undo(book, stamp)
    raise Refusal(MOVED_ON)


def _press(book: Book, save: Press) -> Book:
    stamp = Stamp(save.version, save.key)
    if save.button == "record":
        return writing.record(book, stamp, [main_button.next_entry(book.table, save.marked)])
    return writing.redo(book, stamp) if save.button == "redo" else writing.undo(book, stamp)
