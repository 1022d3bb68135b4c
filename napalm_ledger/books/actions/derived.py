"""Keeping what is derived from a closed night, its totals and its plan, in step with it."""

from contextlib import suppress

from django.db import transaction
from django.dispatch import Signal

from napalm_ledger.engine.refusal import Refusal

from ..journal.book import Book, load_book, reload_book
from ..models import Night
from ..money import plans
from ..progress import with_progress
from ..statistics import totals

night_closed = Signal()


def refresh(night: Night) -> None:
    """Call inside the transaction that changed the night."""
    night.refresh_from_db()
    was_closed = night.closed
    derive(load_book(night))
    if night.closed and not was_closed:
        transaction.on_commit(lambda: night_closed.send(Night), robust=True)


def derive(book: Book) -> None:
    night = book.night
    if night.closed != book.table.closed:
        night.closed = book.table.closed
        night.save(update_fields=["closed"])
    totals.rewrite_totals(book)
    if night.closed:
        plans.replan(book)


def rebuild_all_totals() -> None:
    """A night that cannot be worked out keeps what it has, for `verify` to name."""
    for night in with_progress(Night.objects.closed(), "Working out the totals"):
        with suppress(Refusal), transaction.atomic():
            totals.rewrite_totals(reload_book(night))
