"""Checking everything that is stored against the journal, for the `verify` command."""

from collections.abc import Iterator

from django.db import transaction

from . import invariants
from .actions import derived, repairs
from .journal.book import UnreadableNight, reload_book
from .models import Night
from .progress import with_progress
from .transactions import read_transaction


def find_faults(*, rebuild: bool = False) -> Iterator[str]:
    """Say what is wrong with the ledger. With `rebuild`, first repair what the journal allows."""
    for night in with_progress(Night.objects.all(), "Replaying"):
        with transaction.atomic() if rebuild else read_transaction():
            faults = _faults_of_night(night, rebuild)
        for fault in faults:
            yield f"The {night}: {fault}"
    with read_transaction():
        faults = invariants.broken_across_nights()
    yield from faults


def _faults_of_night(night: Night, rebuild: bool) -> list[str]:
    if rebuild:
        repairs.repair_entries_of_merged_player(night)
    try:
        book = reload_book(night)
    except UnreadableNight as unreadable:
        return [unreadable.why]
    if rebuild:
        derived.rebuild(book)
    return invariants.broken_in(book)
