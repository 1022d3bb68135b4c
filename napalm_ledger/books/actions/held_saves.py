"""Applying the saves that a table sends: in order, once each, and only where they still fit.

The kinds of save are in held_play.py and held_undo.py.
"""

from collections.abc import Sequence
from typing import NamedTuple, Protocol
from uuid import UUID

from django.db import transaction

from napalm_ledger.engine.refusal import Refusal

from ..journal.book import Book, reload_book
from ..models import Night, UsedKey
from .held_undo import UndoRedoSave


class HeldSave(Protocol):
    @property
    def key(self) -> UUID: ...

    def write_to(self, night: Night) -> Book: ...


class SavesOutcome(NamedTuple):
    book: Book
    accepted: int  # How many of the saves, from the first.
    refusal: Refusal | None  # Why the next one was refused. Those after it were not tried.


@transaction.atomic  # One commit for them all, so that a long outbox waits for the disk once.
def apply_held_saves(night: Night, saves: Sequence[HeldSave]) -> SavesOutcome:
    """Write each save in turn, and stop at the first that is refused.

    A save that the table itself took back is no reason to stop. If it does not fit, it is passed
    over, together with the saves that took it back.
    """
    book = None
    accepted = 0
    while accepted < len(saves):
        try:
            book = saves[accepted].write_to(night)
            accepted += 1
        except Refusal as refusal:
            book = reload_book(night)
            cancelled = _saves_that_cancel_out(saves[accepted:])
            if not cancelled:
                return SavesOutcome(book, accepted, refusal)
            for save in cancelled:
                UsedKey.objects.get_or_create(night=night, key=save.key)
            accepted += len(cancelled)
    return SavesOutcome(book or reload_book(night), accepted, None)


def _saves_that_cancel_out(saves: Sequence[HeldSave]) -> Sequence[HeldSave]:
    """Return the first few saves, if together they leave the table as it was, or else none."""
    changes_ahead = 0  # Of where the first save began.
    for length, save in enumerate(saves, 1):
        if isinstance(save, UndoRedoSave):
            changes_ahead += 1 if save.is_redo else -1
        elif changes_ahead < 0:
            return []  # New play has replaced what was undone.
        else:
            changes_ahead += 1

        following = saves[length] if length < len(saves) else None
        is_reversed_next = isinstance(following, UndoRedoSave) and following.reverses == save.key
        if changes_ahead == 0 and not is_reversed_next:
            return saves[:length]
    return []
