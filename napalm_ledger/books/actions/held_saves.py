"""Applying the saves that a table sends: in order, once each, and only where they still fit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol
from uuid import UUID

from django.db import transaction

from napalm_ledger.engine import codec
from napalm_ledger.engine.entries import Entry, is_same_entry
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.table import Step

from ..journal import changes
from ..journal.book import Book, reload_book
from ..models import Night, UsedKey
from .entries import redo, undo
from .preconditions import FollowsPlay, PlayMovedOn, Reverses
from .store import store_change
from .write import Submission, write_night


class HeldSave(Protocol):
    def write_to(self, night: Night) -> Book: ...


@dataclass(frozen=True)
class PlaySave:
    """A deal, a round or the next game. Players go by their attendance ids."""

    key: UUID
    era: int
    entry: Entry
    follows: int | UUID  # A line's number, or the key of the save that made that line.
    hand: Sequence[str]  # Who the table thought was in the hand, in order.

    def write_to(self, night: Night) -> Book:
        follows = FollowsPlay(self.era, self.follows)
        return write_night(night, Submission(self.key, follows), partial(self._apply, follows))

    def _apply(self, follows: FollowsPlay, book: Book) -> Book:
        try:
            entry = codec.rename_players(self.entry, book.names.__getitem__)
            hand = tuple(book.names[attendance_id] for attendance_id in self.hand)
        except KeyError:
            raise Refusal("Someone in it is no longer part of this night.") from None

        next_play = _index_of_next_play(book, after_line=follows.line_number(book))
        if next_play is not None:
            # Another device got there first. That is fine if it recorded the same thing.
            step = book.steps[next_play]
            if not is_same_entry(step.entry, entry) or _players_in_hand(step) != hand:
                raise PlayMovedOn
            line = book.line_numbers[next_play]
            UsedKey.objects.create(night=book.night, key=self.key, line=line)
            return book

        after = changes.with_entries(book, [entry])
        if _players_in_hand(after.steps[-1]) != hand:
            raise Refusal("Someone came, went or changed seats in the meantime.")
        return store_change(book, after, self.key)


@dataclass(frozen=True)
class UndoRedoSave:
    key: UUID
    era: int
    is_redo: bool
    reverses: int | UUID  # A change's key, or the number of a line that no change made.

    def write_to(self, night: Night) -> Book:
        submission = Submission(self.key, Reverses(self.era, self.is_redo, self.reverses))
        return redo(night, submission) if self.is_redo else undo(night, submission)


class SavesOutcome(NamedTuple):
    book: Book
    accepted: int  # How many of the saves, from the first.
    refusal: Refusal | None  # Why the next one was refused. Those after it were not tried.


@transaction.atomic  # One commit for them all, so that a long outbox waits for the disk once.
def apply_held_saves(night: Night, saves: Sequence[HeldSave]) -> SavesOutcome:
    """Write each save in turn, and stop at the first that is refused."""
    book = None
    for accepted, save in enumerate(saves):
        try:
            book = save.write_to(night)
        except Refusal as refusal:
            return SavesOutcome(reload_book(night), accepted, refusal)
    return SavesOutcome(book or reload_book(night), len(saves), None)


def _index_of_next_play(book: Book, after_line: int | None) -> int | None:
    start = book.line_numbers.index(after_line) + 1 if after_line else 0
    for index in range(start, len(book.steps)):
        if changes.is_play(book.steps[index].entry):
            return index
    return None


def _players_in_hand(step: Step) -> tuple[str, ...]:
    hand = step.before.hand or step.after.hand
    return hand.players if hand else ()
