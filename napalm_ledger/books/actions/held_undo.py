"""The held saves that undo and redo. Each reverses the change that its table showed, or nothing."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from django.db.models import Max

from napalm_ledger.engine.entries import Topic, topic_of

from ..journal import changes
from ..journal.book import Book
from ..models import Change, Night, UsedKey
from .preconditions import InEra, PlayMovedOn
from .store import store_change
from .write import Submission, write_night


@dataclass(frozen=True)
class UndoRedoSave:
    key: UUID
    era: int
    is_redo: bool
    reverses: int | UUID  # A save's key, or the number of a line that no change made.

    def write_to(self, night: Night) -> Book:
        return write_night(night, Submission(self.key, InEra(self.era)), self._apply)

    def _apply(self, book: Book) -> Book:
        next_target = changes.redo_target(book) if self.is_redo else changes.undo_target(book)
        if self.reverses == next_target:
            return store_change(book, self._with_next_reversed(book), self.key)

        # Another device has changed the night since.
        target = self._find_target(book)
        if target is None:
            raise PlayMovedOn
        in_force = set(book.line_numbers)
        if in_force.issuperset(target.voided) and in_force.isdisjoint(target.added):
            # It reversed the same change, which counts once.
            UsedKey.objects.create(night=book.night, key=self.key, line=target.line_numbers[-1])
            return book
        is_whole = in_force.issuperset(target.added) and in_force.isdisjoint(target.voided)
        if not is_whole or _is_followed_by_play(book, target) or _is_replaced(book, target.voided):
            raise PlayMovedOn

        # The other device's copy of the same play may be next in order.
        next_change = book.change_to_redo if self.is_redo else book.change_to_undo
        if next_change and (next_change.added, next_change.voided) == (target.added, target.voided):
            return store_change(book, self._with_next_reversed(book), self.key)
        return store_change(book, changes.with_earlier_change_reversed(book, target), self.key)

    def _with_next_reversed(self, book: Book) -> Book:
        return changes.with_redo(book) if self.is_redo else changes.with_undo(book)

    def _find_target(self, book: Book) -> Change | None:
        """Find which lines the save to be reversed added and voided."""
        night = book.night
        if not isinstance(self.reverses, UUID):
            is_a_line = 1 <= self.reverses <= len(book.lines)
            return Change(added=[self.reverses]) if is_a_line and not self.is_redo else None
        if change := night.changes.filter(key=self.reverses).first():
            return change

        # That save was a duplicate, so the lines are those of the other device's play.
        lines = _lines_duplicated_by(night, self.reverses)
        if not lines:
            return None
        return Change(voided=lines) if self.is_redo else Change(added=lines)


def _lines_duplicated_by(night: Night, key: UUID) -> list[int]:
    """Find the lines of another device's play that a duplicate save stands for.

    They may be only part of a change, such as one round of a hand that was put in whole. The key
    holds the last of them, and they begin after the last that an earlier duplicate stands for.
    """
    last = night.used_keys.filter(key=key).values_list("line", flat=True).first()
    if last is None:
        return []
    for added in night.changes.filter(kind=Change.Kind.PLAY).values_list("added", flat=True):
        if last in added:
            earlier = night.used_keys.filter(line__in=added, line__lt=last)
            previous_last = earlier.aggregate(line=Max("line", default=0))["line"]
            return [number for number in added if previous_last < number <= last]
    return []


def _is_replaced(book: Book, line_numbers: Sequence[int]) -> bool:
    """Whether a correction that still stands put other lines in place of any of these."""
    in_force = set(book.line_numbers)
    return any(
        set(correction.voided).intersection(line_numbers)
        and in_force.intersection(correction.added)
        for correction in book.night.changes.filter(kind=Change.Kind.CORRECTION)
    )


def _is_followed_by_play(book: Book, change: Change) -> bool:
    """Whether anything in force after a change's lines may rest on them. A rebuy does not."""
    touched = set(change.line_numbers)
    first = next(index for index, line in enumerate(book.lines) if line.number in touched)
    return any(
        line.in_force and line.number not in touched and topic_of(line.entry) is not Topic.PEOPLE
        for line in book.lines[first:]
    )
