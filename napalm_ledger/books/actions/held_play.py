"""The held saves that record play. They name players by their attendance ids."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from uuid import UUID

from napalm_ledger.engine import codec
from napalm_ledger.engine.entries import Count, Entry, is_same_entry
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.table import Step

from ..journal import changes
from ..journal.book import Book
from ..models import Night, UsedKey
from .preconditions import FollowsPlay, PlayMovedOn
from .store import store_change
from .write import Submission, write_night


class SeatsChanged(Refusal):
    def __init__(self) -> None:
        super().__init__("Someone came, went or changed seats in the meantime.")


class CountedMeanwhile(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "The chips were counted in the meantime, so any side payments here are already in."
        )


@dataclass(frozen=True)
class PlaySave:
    """A press of the main button: a deal, a round or the next game."""

    key: UUID
    era: int
    entry: Entry
    follows: int | UUID  # A line's number, or the key of the save that made that line.
    hand: Sequence[str]  # Who the table thought was in the hand, in order.

    def write_to(self, night: Night) -> Book:
        follows = FollowsPlay(self.era, self.follows)
        return write_night(night, Submission(self.key, follows), partial(self._apply, follows))

    def _apply(self, follows: FollowsPlay, book: Book) -> Book:
        entry = codec.rename_players(self.entry, partial(_name_of, book))
        hand = tuple(_name_of(book, attendance_id) for attendance_id in self.hand)

        unseen = _indexes_of_unseen_play(book, follows)
        if unseen:
            _refuse_if_counted(book, unseen[:1])
            if _players_in_hand(book.steps[unseen[0]]) != hand:
                raise PlayMovedOn
            return _accept_as_duplicate(book, self.key, [entry], start=unseen[0])

        after = changes.with_entries(book, [entry])
        if _players_in_hand(after.steps[-1]) != hand:
            raise SeatsChanged
        return store_change(book, after, self.key)


@dataclass(frozen=True)
class MatchSave:
    """One use of Match the table: skips, side payments and new games, stored as one change."""

    key: UUID
    era: int
    entries: Sequence[Entry]
    follows: int | UUID
    seated: Sequence[str]  # Who the table thought was seated, in order.

    def write_to(self, night: Night) -> Book:
        follows = FollowsPlay(self.era, self.follows)
        return write_night(night, Submission(self.key, follows), partial(self._apply, follows))

    def _apply(self, follows: FollowsPlay, book: Book) -> Book:
        entries = [codec.rename_players(entry, partial(_name_of, book)) for entry in self.entries]
        seated = tuple(_name_of(book, attendance_id) for attendance_id in self.seated)

        unseen = _indexes_of_unseen_play(book, follows)
        if unseen and any(changes.is_play(entry) for entry in entries):
            _refuse_if_counted(book, unseen[:1])
            return _accept_as_duplicate(book, self.key, entries, start=unseen[0])
        _refuse_if_counted(book, unseen)  # Side payments alone fit after any other play.

        after = changes.with_entries(book, entries)
        takes_antes = any(step.antes for step in after.steps[len(book.steps) :])
        if takes_antes and book.table.seated != seated:
            raise SeatsChanged
        return store_change(book, after, self.key)


def _name_of(book: Book, attendance_id: str) -> str:
    if attendance_id not in book.names:
        raise Refusal("Someone in it is no longer part of this night.")
    return book.names[attendance_id]


def _indexes_of_unseen_play(book: Book, follows: FollowsPlay) -> list[int]:
    """Find the play and the counts that other devices recorded after what a save follows."""
    line_number = follows.line_number(book)
    start = book.line_numbers.index(line_number) + 1 if line_number else 0
    later = range(start, len(book.steps))
    return [index for index in later if changes.is_play(book.entries[index])]


def _accept_as_duplicate(book: Book, key: UUID, entries: Sequence[Entry], start: int) -> Book:
    """Keep only a save's key, if another device recorded the same entries from this index on."""
    stop = start + len(entries)
    recorded = book.entries[start:stop]
    if len(recorded) < len(entries) or not all(map(is_same_entry, recorded, entries)):
        raise PlayMovedOn
    UsedKey.objects.create(night=book.night, key=key, line=book.line_numbers[stop - 1])
    return book


def _refuse_if_counted(book: Book, indexes: Sequence[int]) -> None:
    if any(isinstance(book.entries[index], Count) for index in indexes):
        raise CountedMeanwhile


def _players_in_hand(step: Step) -> tuple[str, ...]:
    hand = step.before.hand or step.after.hand
    return hand.players if hand else ()
