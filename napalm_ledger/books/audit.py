"""Proving everything stored against the journal."""

from collections.abc import Iterator

from django.db import connection, transaction

from napalm_ledger.engine.refusal import Misfit

from . import derived, invariants
from .journal.book import load
from .models import Night
from .transactions import read_transaction


def faults(*, rebuild: bool = False) -> Iterator[str]:
    """What is wrong, in words. With `rebuild`, what is still wrong after rebuilding."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA quick_check")
        damage = [row[0] for row in cursor.fetchall() if row[0] != "ok"]
    yield from (f"The database file is damaged: {line}" for line in damage)
    for pk in Night.objects.values_list("pk", flat=True):
        with transaction.atomic() if rebuild else read_transaction():
            night = Night.objects.get(pk=pk)
            found = [f"The {night}: {fault}" for fault in _night_faults(night, rebuild)]
        yield from found
    with read_transaction():
        found = invariants.broken_across_nights()
    yield from found


def _night_faults(night: Night, rebuild: bool) -> Iterator[str]:
    try:
        book = load(night)
    except Misfit as misfit:
        yield f"entry {misfit.index + 1} does not replay. {misfit}"
        return
    except (KeyError, TypeError, ValueError):
        yield "an entry cannot be read."
        return
    if rebuild:
        derived.derive(book)
    yield from invariants.broken_in(book)
