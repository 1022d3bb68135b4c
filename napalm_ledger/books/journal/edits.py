"""An edit to a night's entries, and whether the night still replays with it."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from napalm_ledger.engine.entries import Entry, Topic, topic_of
from napalm_ledger.engine.play import apply_entry, replay, table_after
from napalm_ledger.engine.refusal import Refusal, RefusedEntry
from napalm_ledger.engine.table import Step, Table

from .book import Book


class Edit(NamedTuple):
    """Entries to stand in place of those in force from index `start` up to `stop`."""

    start: int
    stop: int
    entries: Sequence[Entry]

    def applied_to(self, book: Book) -> list[Entry]:
        """Return all of the night's entries, as they would be with this edit."""
        return [*book.entries[: self.start], *self.entries, *book.entries[self.stop :]]

    @classmethod
    def leading_to(cls, book: Book, entries: Sequence[Entry]) -> "Edit":
        """Return the smallest edit that gives the night these entries."""
        start = _common_prefix_length(book.entries, entries)
        old_tail = book.entries[start:]
        new_tail = entries[start:]
        same_at_the_end = _common_prefix_length(old_tail[::-1], new_tail[::-1])
        new_entries = new_tail[: len(new_tail) - same_at_the_end]
        return cls(start, len(book.entries) - same_at_the_end, new_entries)


class LaterEntryRefused(Refusal):
    """The edit is sound in itself, but an entry after it would no longer fit.

    `undoing_back` is the way out: the same edit, without the play from that entry on.
    `dropped` describes what that would lose.
    """

    def __init__(self, book: Book, edit: Edit, refusal: RefusedEntry) -> None:
        from_the_edit_on = edit.applied_to(book)[edit.start :]
        kept = from_the_edit_on[: refusal.index]
        later = from_the_edit_on[refusal.index :]
        kept_steps = replay(kept, book.table_before(edit.start))
        table = table_after([*book.steps[: edit.start], *kept_steps])
        super().__init__(
            f"This would not fit what came later. The first entry that would be refused is "
            f"“{book.describe(later[0])}” {_describe_place(table)}{refusal}"
        )

        self.dropped: list[str] = []
        for entry in later:
            step = _step_if_independent_of_play(table, entry)
            if step:
                kept.append(entry)
                table = step.after
            else:
                self.dropped.append(book.describe(entry))
        self.undoing_back = Edit(edit.start, len(book.steps), kept)


def replay_edit(book: Book, edit: Edit) -> list[Step]:
    """Return the night's steps as they would be with an edit. Earlier steps are not played again.

    Raises `RefusedEntry`, with an index into the edit's own entries, if one of those is at fault,
    and otherwise `LaterEntryRefused`.
    """
    to_play = [*edit.entries, *book.entries[edit.stop :]]
    try:
        return [*book.steps[: edit.start], *replay(to_play, book.table_before(edit.start))]
    except RefusedEntry as refusal:
        if _is_new_entry(book, edit, refusal.index):
            raise
        raise LaterEntryRefused(book, edit, refusal) from None


def _is_new_entry(book: Book, edit: Edit, index: int) -> bool:
    """Whether the edit brings in the entry at this index, and does not just keep it."""
    if index >= len(edit.entries):
        return False
    replaced = book.entries[edit.start : edit.stop]
    if index == 0:
        replaced = replaced[1:]  # The edit's first entry is what the host is correcting.
    return edit.entries[index] not in replaced


def _describe_place(table: Table) -> str:
    game = table.latest_game
    return f"It comes after the deal of game {game.number}, hand {game.hands}. " if game else ""


def _step_if_independent_of_play(table: Table, entry: Entry) -> Step | None:
    """Play an entry that is true whatever was played, such as a buy-in, if it still fits."""
    if topic_of(entry) is Topic.PEOPLE:
        with suppress(Refusal):
            return apply_entry(table, entry)
    return None


def _common_prefix_length(one: Sequence[Entry], other: Sequence[Entry]) -> int:
    for index, (ours, theirs) in enumerate(zip(one, other, strict=False)):
        if ours != theirs:
            return index
    return min(len(one), len(other))
