"""Writing to a night's journal. Each function here makes one change, or none."""

from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import takewhile
from typing import NamedTuple, cast
from uuid import UUID

from django.db import IntegrityError, transaction
from django.db.models import F

from napalm_ledger.engine import codec, limits
from napalm_ledger.engine.entries import Close, EndGame, Entry
from napalm_ledger.engine.play import replay, table_after
from napalm_ledger.engine.refusal import Refusal

from ..actions import derived, players
from ..models import Attendance, Change, JournalLine
from ..money import fingerprints, substitution
from . import stars, undo_stack
from .book import Book, Line, is_current

Kind = Change.Kind


class Stamp(NamedTuple):
    """The version that the host was looking at, and a key used for this action alone."""

    version: int
    key: UUID
    money: str | None = None  # From a form that showed money too.


class Repeated(Exception):
    """This very change is saved already."""


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Not saved: the night had changed since this screen was drawn. It is up to date now."
        )


class Edit(NamedTuple):
    """Entries to stand in place of those in force from `start` up to `stop`."""

    start: int
    stop: int
    entries: Sequence[Entry]

    def applied_to(self, book: Book) -> list[Entry]:
        return [*book.entries[: self.start], *self.entries, *book.entries[self.stop :]]

    @classmethod
    def leading_to(cls, book: Book, entries: Sequence[Entry]) -> "Edit":
        """The smallest edit that gives the night these entries."""
        start = _shared_length(book.entries, entries)
        kept = _shared_length(book.entries[start:][::-1], entries[start:][::-1])
        return cls(start, len(book.entries) - kept, entries[start : len(entries) - kept])


def _shared_length(one: Sequence[Entry], other: Sequence[Entry]) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def check(book: Book, stamp: Stamp) -> None:
    """Call before judging an action: a repeat or a stale one would be judged on the wrong table."""
    if stamp.version != book.version:
        raise _conflict(book, stamp)
    if book.night.binned:
        raise Refusal("This night is deleted. Bring it back first.")
    if stamp.money is not None:
        fingerprints.require(stamp.money, fingerprints.of_money(book.night))


def record(book: Book, stamp: Stamp, entries: Sequence[Entry], kind: Kind = Kind.PLAY) -> Book:
    check(book, stamp)
    steps = [*book.steps, *replay(entries, book.table)]
    lines = [*book.lines, *(Line(n, e, True) for n, e in enumerate(entries, len(book.lines) + 1))]
    added = [line.number for line in lines[len(book.lines) :]]
    change = Change(kind=kind, added=added)
    return _save(book, replace(book, latest_change=change, lines=lines, steps=steps), stamp.key)


def correct(book: Book, stamp: Stamp, edit: Edit) -> Book:
    """Rewrite part of the night. Entries that the edit leaves as they were keep their lines."""
    check(book, stamp)
    old = [repr(entry) for entry in book.entries[edit.start : edit.stop]]
    matcher = SequenceMatcher(None, old, [repr(entry) for entry in edit.entries], autojunk=False)
    lines, change = list(book.lines), Change(kind=Kind.CORRECTION)
    for tag, old_start, old_stop, new_start, new_stop in matcher.get_opcodes():
        if tag == "equal":
            continue
        change.voided += book.line_numbers[edit.start + old_start : edit.start + old_stop]
        following = book.line_numbers[edit.start + old_stop :][:1]
        at = next((i for i, line in enumerate(lines) if line.number in following), len(lines))
        for offset, entry in enumerate(edit.entries[new_start:new_stop]):
            change.added.append(len(lines) + 1)
            lines.insert(at + offset, Line(len(lines) + 1, entry, True))
    if not change.added and not change.voided:
        raise Refusal("That is what the log says already.")
    return _save(book, _switched(book, lines, change), stamp.key)


def undo(book: Book, stamp: Stamp) -> Book:
    check(book, stamp)
    return _save(book, undone(book), stamp.key)


def redo(book: Book, stamp: Stamp) -> Book:
    check(book, stamp)
    return _save(book, redone(book), stamp.key)


def undone(book: Book) -> Book:
    """The book as an undo would leave it. Nothing is saved."""
    if not book.can_undo:
        raise Refusal("There is nothing to undo.")
    target = book.change_to_undo or Change(added=book.line_numbers[-1:])
    change = Change(kind=Kind.UNDO, added=target.voided, voided=target.added)
    return _switched(book, book.lines, change)


def redone(book: Book) -> Book:
    if not book.change_to_redo:
        raise Refusal("There is nothing to redo.")
    change = Change(
        kind=Kind.REDO, added=book.change_to_redo.voided, voided=book.change_to_redo.added
    )
    return _switched(book, book.lines, change)


def reopen(book: Book, stamp: Stamp) -> Book:
    """Void the closing: as an undo where it can be, so that undo then goes on backwards."""
    check(book, stamp)
    if not book.table.closed or book.table.results is not None:
        raise Refusal("Only a night that was played and closed can be reopened.")
    last = book.change_to_undo
    if book.can_undo and (last is None or book.entries_at(last.added + last.voided) == [Close()]):
        return undo(book, stamp)
    return correct(book, stamp, Edit(len(book.steps) - 1, len(book.steps), []))


def _switched(book: Book, lines: Sequence[Line], change: Change) -> Book:
    """Only what comes after the first line that changes is played again."""
    in_force = dict.fromkeys(change.added, True) | dict.fromkeys(change.voided, False)
    first = next(at for at, line in enumerate(lines) if line.number in in_force)
    kept = book.steps[: sum(line.in_force for line in lines[:first])]
    rest = [
        line._replace(in_force=in_force.get(line.number, line.in_force)) for line in lines[first:]
    ]
    steps = [*kept, *replay((line.entry for line in rest if line.in_force), table_after(kept))]
    return replace(book, latest_change=change, lines=[*lines[:first], *rest], steps=steps)


def _conflict(book: Book, stamp: Stamp) -> Exception:
    repeated = Change.objects.filter(night=book.night, key=stamp.key).exists()
    return Repeated() if repeated else Stale()


def _save(before: Book, after: Book, key: UUID) -> Book:
    """`after.latest_change` is the change to store."""
    night, change = before.night, cast(Change, after.latest_change)
    change.night, change.key = night, key
    change.version, change.next_undo, change.next_redo = undo_stack.after(
        undo_stack.links_of(before.latest_change),
        change.kind,
        lambda v: undo_stack.links_of(before.change(v)),
    )
    try:
        with transaction.atomic():
            if not (before.is_locked or is_current(before)):
                raise _conflict(before, Stamp(before.version, key))
            change.save()  # Its constraints stop a racing write.
            after = replace(after, names=_write_lines(before, after, change))
            substitution.move_money(before, after)
            if change.added and change.voided:
                stars.follow(before, after)
            if before.table.closed or after.table.closed:
                derived.refresh(night)
    except IntegrityError:
        raise _conflict(before, Stamp(before.version, key)) from None
    return after


def _write_lines(before: Book, after: Book, change: Change) -> dict[str, str]:
    """Store what differs between the two books, and return the night's names afterwards."""
    stored, known = before.night.lines, len(before.lines)
    if change.voided:
        stored.filter(number__in=change.voided).update(in_force=False)
    if revived := [number for number in change.added if number <= known]:
        stored.filter(number__in=revived).update(in_force=True)

    new = [(at, line) for at, line in enumerate(after.lines, 1) if line.number > known]
    _require_room(after, [line.entry for _, line in new])
    refs = dict(before.attendance_ids)
    for name in codec.players_in(line.entry for _, line in new):
        if name not in refs:
            player = players.get_or_add_player(name)
            if player.archived:
                players.set_archived(player, False)
            refs[name] = str(Attendance.objects.create(night=before.night, player=player).pk)
    for count, (position, line) in enumerate(new):
        if position <= known + count:
            stored.filter(position__gte=position).update(position=F("position") + 1)
        JournalLine.objects.create(
            night=before.night,
            number=line.number,
            position=position,
            entry=codec.encode_entry(line.entry, refs.__getitem__),
        )
    return {ref: name for name, ref in refs.items()}


def _require_room(book: Book, new: Sequence[Entry]) -> None:
    """Two places are held back, so that a full night can still end its game and close."""
    is_full = len(book.steps) > limits.ENTRIES_PER_NIGHT - 2
    if is_full and not all(isinstance(entry, EndGame | Close) for entry in new):
        raise Refusal(
            f"A night holds {limits.ENTRIES_PER_NIGHT:,} entries. Carry the game to a new night."
        )
    if len({*book.attendance_ids, *codec.players_in(new)}) > limits.PLAYERS_PER_NIGHT:
        raise Refusal(f"A night holds {limits.PLAYERS_PER_NIGHT} players.")
