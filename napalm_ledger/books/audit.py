"""Proving everything stored against the journal."""

from collections.abc import Iterator

from django.db import transaction

from . import invariants
from .actions import derived, merging
from .journal.book import UnreadableNight, reload_book
from .models import Night
from .progress import with_progress
from .transactions import read_transaction


def find_faults(*, rebuild: bool = False) -> Iterator[str]:
    """What is wrong, in words. With `rebuild`, what is still wrong after rebuilding."""
    for night in with_progress(Night.objects.all(), "Replaying"):
        with transaction.atomic() if rebuild else read_transaction():
            found = [f"The {night}: {fault}" for fault in _night_faults(night, rebuild)]
        yield from found
    with read_transaction():
        found = invariants.broken_across_nights()
    yield from found


def _night_faults(night: Night, rebuild: bool) -> Iterator[str]:
    if rebuild:
        merging.repair_entries_of_merged_player(night)
    try:
        book = reload_book(night)
    except UnreadableNight as unreadable:
        yield unreadable.why
        return
    if rebuild:
        derived.derive(book)
    yield from invariants.broken_in(book)
