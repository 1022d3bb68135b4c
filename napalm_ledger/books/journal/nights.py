"""Starting a night, editing its details, closing it and deleting it."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from typing import Any
from uuid import uuid4

from django.db import transaction
from django.db.models import Exists, OuterRef

from napalm_ledger.engine.currencies import digits
from napalm_ledger.engine.entries import Close, EndGame, Entry, PotFate
from napalm_ledger.engine.refusal import Refusal

from .. import derived
from ..models import Change, Night, Result
from ..money import payments, stamps
from ..money.consequences import Consequences
from ..statistics import totals
from . import doubles, writing
from .book import Book, Unreadable, as_stored, load, readable, reload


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


def weigh(book: Book, **details: Any) -> Consequences:
    """What a new chip value or new round figures would come to."""
    night = copy(book.night)
    for name, value in details.items():
        setattr(night, name, value)
    if night.currency != book.night.currency:
        if book.night.payments.standing().exists():
            raise Refusal(f"Payments were made in {book.night.currency}. Take them back first.")
        if book.table.costs and digits(night.currency) != digits(book.night.currency):
            raise Refusal(f"Its shared costs are in {book.night.currency}. Remove them first.")
    return Consequences(book, replace(book, night=night))


@transaction.atomic
def edit(
    night: Night, *, shown: str | None = None, unforgiving: bool = False, **details: Any
) -> None:
    """`unforgiving` takes back the forgiveness that this would turn against whoever forgave."""
    book = reload(night)
    if all(getattr(book.night, name) == value for name, value in details.items()):
        return
    stamps.require(shown, stamps.of_night(book))
    consequences = weigh(book, **details)
    backfires = consequences.backfires if unforgiving else []
    if consequences.after.night.currency != book.night.currency:
        night.debts.all().delete()
    Night.objects.filter(pk=night.pk).update(**details)
    derived.refresh(night)
    for backfire in backfires:
        payments.take_back(backfire.gift.uuid)


@transaction.atomic
def set_binned(night: Night, binned: bool) -> None:
    if binned and night.payments.netted().exists():
        raise Refusal(
            "This night's debts were combined with other nights'. Take that back under Debts first."
        )
    if not binned and (double := doubles.imported_in_place_of(night)):
        raise Refusal(
            f"Results for {double.date} have been imported since, so this night would count twice. "
            "Delete that night first."
        )
    try:
        edit(night, binned=binned)
    except Unreadable:
        if not binned:
            raise
        Night.objects.filter(pk=as_stored(night).pk).update(binned=True)
        totals.forget(night)


def last_played() -> Book | None:
    """The latest night played at a table, whose choices the next set-up starts from."""
    results_only = Result.objects.filter(night=OuterRef("pk"), chips=None)
    played = Night.objects.kept().exclude(Exists(results_only)).newest_first()
    return next(readable(played[:5]), None)
