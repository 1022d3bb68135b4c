"""Starting a night, editing its details, closing it and deleting it."""

from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Exists, OuterRef

from napalm_ledger.engine.entries import Close, EndGame, Entry, PotFate
from napalm_ledger.engine.refusal import Refusal

from .. import derived
from ..models import Change, Night, Result
from . import writing
from .book import Book, load


@transaction.atomic
def start(night: Night, entries: Sequence[Entry]) -> Night:
    """The form chooses the night's UUID, so sending it twice starts one night."""
    if existing := Night.objects.filter(uuid=night.uuid).first():
        return existing
    night.save()
    writing.record(load(night), writing.Stamp(0, uuid4()), entries, Change.Kind.SETUP)
    return night


@transaction.atomic
def close(
    book: Book, stamp: writing.Stamp, fate: PotFate | None, transfers: Sequence[Entry] = ()
) -> None:
    """`fate` ends the game under way, in a change of its own, so that reopening can undo both."""
    writing.check(book, stamp)
    if book.table.game and (fate or not book.table.pot):
        ending = EndGame(fate or PotFate.REFUND)
        book = writing.record(book, stamp._replace(key=uuid4()), [ending])
    writing.record(book, stamp._replace(version=book.version), [*transfers, Close()])


@transaction.atomic
def edit(night: Night, **details: Any) -> None:
    if details.get("currency", night.currency) != night.currency:
        if night.payments.standing().exists():
            raise Refusal(f"Payments were made in {night.currency}. Take them back first.")
        night.debts.all().delete()
    Night.objects.filter(pk=night.pk).update(**details)
    derived.refresh(night)


@transaction.atomic
def set_binned(night: Night, binned: bool) -> None:
    if binned and night.payments.netted().exists():
        raise Refusal(
            "This night's debts were netted with other nights'. "
            "Take that netting back on the Debts page first."
        )
    edit(night, binned=binned)


def last_played() -> Book | None:
    """The latest night played at a table, whose choices the next set-up starts from."""
    results_only = Result.objects.filter(night=OuterRef("pk"), chips=None)
    night = Night.objects.kept().exclude(Exists(results_only)).newest_first().first()
    return load(night) if night else None
