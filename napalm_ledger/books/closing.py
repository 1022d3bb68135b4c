"""Keeping what is stored about a closed night in step with its journal."""

from django.db import transaction
from django.dispatch import Signal

from . import plans, totals
from .book import Book, load
from .models import Night

night_closed = Signal()


def refresh(night: Night) -> None:
    """Call inside the transaction that changed the night."""
    night.refresh_from_db()
    was_closed = night.closed
    derive(load(night))
    if night.closed and not was_closed:
        transaction.on_commit(lambda: night_closed.send(Night), robust=True)


def derive(book: Book) -> None:
    night = book.night
    if night.closed != book.table.closed:
        night.closed = book.table.closed
        night.save(update_fields=["closed"])
    totals.rewrite(book)
    if night.closed:
        plans.replan(book)
