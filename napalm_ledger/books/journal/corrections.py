"""Editing the journal: what an edit would come to, and saving it."""

from contextlib import suppress
from dataclasses import replace

from django.db import transaction

from napalm_ledger.engine.entries import Deal, EndHand, Entry, Round, Topic, topic_of
from napalm_ledger.engine.play import apply_entry, replay, table_after
from napalm_ledger.engine.refusal import Refusal, RefusedEntry
from napalm_ledger.engine.table import Step, Table

from ..actions import payments
from ..money.preview import Preview
from . import writing
from .book import Book
from .writing import Edit, Stamp


class LaterMisfit(Refusal):
    """The edit is sound in itself, but an entry after it would no longer fit."""

    def __init__(self, book: Book, edit: Edit, misfit: RefusedEntry) -> None:
        entries = edit.applied_to(book)
        table = table_after(replay(entries[: misfit.index]))
        super().__init__(
            f"This would not fit what came later. The first entry that would be refused is "
            f"“{book.describe(entries[misfit.index])}” {_place(table)}{misfit}"
        )
        kept, self.dropped = entries[edit.start : misfit.index], []
        for entry in entries[misfit.index :]:
            if step := _if_it_still_fits(table, entry):
                kept.append(entry)
                table = step.after
            else:
                self.dropped.append(book.describe(entry))
        self.undoing_back = Edit(edit.start, len(book.steps), kept)
        self.consequences = weigh(book, self.undoing_back)


def _place(table: Table) -> str:
    game = table.latest_game
    return f"It comes after the deal of game {game.number}, hand {game.hands}. " if game else ""


def _if_it_still_fits(table: Table, entry: Entry) -> Step | None:
    with suppress(Refusal):
        if topic_of(entry) is Topic.PEOPLE:
            return apply_entry(table, entry)
    return None


def weigh(book: Book, edit: Edit) -> Preview:
    """A `Misfit` from here counts its index within the edit's own entries."""
    try:
        return Preview(book, replace(book, steps=replay(edit.applied_to(book))))
    except RefusedEntry as misfit:
        at = misfit.index - edit.start
        was_there = book.entries[edit.start : edit.stop]
        if at >= len(edit.entries) or edit.entries[at] in was_there[at == 0 :]:
            raise LaterMisfit(book, edit, misfit) from None
        raise RefusedEntry(at, str(misfit)) from None


@transaction.atomic
def save(
    book: Book, stamp: Stamp, edit: Edit, *, undoing_back: bool = False, unforgiving: bool = False
) -> None:
    """Add to the night, or correct it.

    `undoing_back` drops the play that would no longer fit, and `unforgiving` takes back the
    forgiveness that the edit would turn against whoever forgave.
    """
    writing.check(book, stamp)
    try:
        consequences = weigh(book, edit)
    except LaterMisfit as misfit:
        if not undoing_back:
            raise
        edit, consequences = misfit.undoing_back, misfit.consequences
    backfires = consequences.backfires if unforgiving else []
    if edit.start == len(book.steps):
        writing.record(book, stamp, edit.entries)
    else:
        writing.correct(book, stamp, edit)
    for backfire in backfires:
        payments.take_back_payment(backfire.gift.uuid)


def is_play(entry: Entry) -> bool:
    return topic_of(entry) is Topic.HAND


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
