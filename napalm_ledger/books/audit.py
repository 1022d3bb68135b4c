"""Proving everything stored against the journal."""

from collections.abc import Iterator

from django.db import connection, transaction

from napalm_ledger.engine.refusal import Misfit

from . import closing, plans, totals
from .book import load
from .models import Night
from .snapshot import snapshot


def faults(*, rebuild: bool = False) -> Iterator[str]:
    """What is wrong, in words. With `rebuild`, what is still wrong after rebuilding."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA quick_check")
        damage = [row[0] for row in cursor.fetchall() if row[0] != "ok"]
    yield from (f"The database file is damaged: {line}" for line in damage)
    for pk in Night.objects.values_list("pk", flat=True):
        with transaction.atomic() if rebuild else snapshot():
            night = Night.objects.get(pk=pk)
            found = [f"The {night}: {fault}" for fault in _night_faults(night, rebuild)]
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
        closing.derive(book)
    if night.closed != book.table.closed:
        yield f"it is listed as {'closed' if night.closed else 'open'}, and the journal disagrees."
    for kind in totals.wrong_totals(book):
        yield f"its stored {kind} differ from the journal."
    if book.table.closed and not plans.is_square(book):
        yield "its plan and payments do not square it."
