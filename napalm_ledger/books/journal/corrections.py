"""Editing the journal: what an edit would come to, and saving it."""

from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from typing import NamedTuple

from napalm_ledger.engine import words
from napalm_ledger.engine.entries import Deal, EndHand, Entry, Round, Topic, topic
from napalm_ledger.engine.play import apply, replay, table_after
from napalm_ledger.engine.refusal import Misfit, Refusal
from napalm_ledger.engine.table import Step, Table

from . import writing
from .book import Book
from .writing import Edit, Stamp


class Difference(NamedTuple):
    name: str
    net_before: int
    net_after: int
    tokens: int
    stack: int

    @property
    def net(self) -> int:
        return self.net_after - self.net_before


class Consequences(NamedTuple):
    before: Table
    after: Table

    @property
    def differences(self) -> list[Difference]:
        before, after = self
        everyone = [
            Difference(
                name,
                before.nets.get(name, 0),
                after.nets.get(name, 0),
                after.tokens(name) - before.tokens(name),
                after.bought.get(name, 0) - before.bought.get(name, 0),
            )
            for name in dict.fromkeys(before.ring + after.ring)
        ]
        return [found for found in everyone if found.net or found.tokens or found.stack]


class LaterMisfit(Refusal):
    """The edit is sound in itself, but an entry after it would no longer fit."""

    def __init__(self, book: Book, edit: Edit, misfit: Misfit) -> None:
        entries = edit.applied_to(book)
        table = table_after(replay(entries[: misfit.index]))
        super().__init__(
            f"This would not fit what came later. The first entry that would be refused is "
            f"“{words.describe(entries[misfit.index])}” {_place(table)}{misfit}"
        )
        kept, self.dropped = entries[edit.start : misfit.index], []
        for entry in entries[misfit.index :]:
            if step := _if_it_still_fits(table, entry):
                kept.append(entry)
                table = step.after
            else:
                self.dropped.append(words.describe(entry))
        self.undoing_back = Edit(edit.start, len(book.steps), kept)
        self.consequences = Consequences(book.table, table)


def _place(table: Table) -> str:
    game = table.latest_game
    return f"It comes after the deal of game {game.number}, hand {game.hands}. " if game else ""


def _if_it_still_fits(table: Table, entry: Entry) -> Step | None:
    with suppress(Refusal):
        if topic(entry) is Topic.PEOPLE:
            return apply(table, entry)
    return None


def weigh(book: Book, edit: Edit) -> Consequences:
    """A `Misfit` from here counts its index within the edit's own entries."""
    try:
        return Consequences(book.table, table_after(replay(edit.applied_to(book))))
    except Misfit as misfit:
        at = misfit.index - edit.start
        was_there = book.entries[edit.start : edit.stop]
        if at >= len(edit.entries) or (at > 0 and edit.entries[at] in was_there):
            raise LaterMisfit(book, edit, misfit) from None
        raise Misfit(at, str(misfit)) from None


def save(book: Book, stamp: Stamp, edit: Edit, *, undoing_back: bool = False) -> Book:
    """Add to the night, or correct it. `undoing_back` drops the play that would no longer fit."""
    writing.check(book, stamp)
    if edit.start == len(book.steps):
        return writing.record(book, stamp, edit.entries)
    try:
        weigh(book, edit)
    except LaterMisfit as misfit:
        if not undoing_back:
            raise
        edit = misfit.undoing_back
    return writing.correct(book, stamp, edit)


def is_play(entry: Entry) -> bool:
    return topic(entry) is Topic.HAND


def hand_around(book: Book, index: int) -> range | None:
    """The steps from a hand's deal to its last round, if this step is part of its play."""
    entries = book.entries
    if not is_play(entries[index]):
        return None
    start = max(at for at in range(index + 1) if isinstance(entries[at], Deal))
    stop = start + 1
    for at in range(start + 1, len(entries)):
        if not book.steps[at].before.hand:
            break
        if isinstance(entries[at], Round | EndHand):
            stop = at + 1
    return range(start, stop)


def rewoven(old: Sequence[Entry], play: Sequence[Entry]) -> list[Entry]:
    """A hand's new play, with whatever else happened during it still after the same round."""
    old_play = [entry for entry in old if is_play(entry)]
    places = iter(
        min(new_start + offset, new_stop - 1)
        for _, start, stop, new_start, new_stop in SequenceMatcher(
            None, old_play, play
        ).get_opcodes()
        for offset in range(stop - start)
    )
    groups, at = [[entry] for entry in play], 0
    for entry in old:
        if is_play(entry):
            at = max(next(places), 0)
        else:
            groups[at].append(entry)
    return [entry for group in groups for entry in group]
