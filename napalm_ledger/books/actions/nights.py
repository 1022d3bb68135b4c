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

from .. import duplicate_nights
from ..journal import writing
from ..journal.book import (
    Book,
    UnreadableNight,
    load_book,
    readable_books,
    reload_book,
    reload_night,
)
from ..models import Change, Night, Result
from ..money import fingerprints
from ..money.preview import Preview
from ..statistics import totals
from . import derived, payments


@transaction.atomic
def start_night(night: Night, entries: Sequence[Entry]) -> Night:
    """The form chooses the night's UUID, so sending it twice starts one night."""
    if existing := Night.objects.filter(uuid=night.uuid).first():
        return existing
    night.save()
    writing.record(load_book(night), writing.Stamp(0, uuid4()), entries, Change.Kind.SETUP)
    return night


@transaction.atomic
def close_night(
    book: Book, stamp: writing.Stamp, fate: PotFate | None, transfers: Sequence[Entry] = ()
) -> None:
    """`fate` ends the game under way, in a change of its own, so that reopening can undo both."""
    writing.check(book, stamp)
    if book.table.game and (fate or not book.table.pot):
        ending = EndGame(fate or PotFate.REFUND)
        book = writing.record(book, stamp._replace(key=uuid4()), [ending])
    writing.record(book, stamp._replace(version=book.version), [*transfers, Close()])


def preview_details(book: Book, **details: Any) -> Preview:
    """What a new chip value or new round figures would come to."""
    night = copy(book.night)
    for name, value in details.items():
        setattr(night, name, value)
    if night.currency != book.night.currency:
        if book.night.payments.in_force().exists():
            raise Refusal(f"Payments were made in {book.night.currency}. Take them back first.")
        if book.table.costs and digits(night.currency) != digits(book.night.currency):
            raise Refusal(f"Its shared costs are in {book.night.currency}. Remove them first.")
    return Preview(book, replace(book, night=night))


@transaction.atomic
def edit_night(
    night: Night, *, shown: str | None = None, unforgiving: bool = False, **details: Any
) -> None:
    """`unforgiving` takes back the forgiveness that this would turn against whoever forgave."""
    book = reload_book(night)
    if all(getattr(book.night, name) == value for name, value in details.items()):
        return
    fingerprints.require(shown, fingerprints.of_night(book))
    consequences = preview_details(book, **details)
    backfires = consequences.backfires if unforgiving else []
    if consequences.after.night.currency != book.night.currency:
        night.debts.all().delete()
    Night.objects.filter(pk=night.pk).update(**details)
    derived.refresh(night)
    for backfire in backfires:
        payments.take_back_payment(backfire.gift.uuid)


@transaction.atomic
def set_binned(night: Night, binned: bool) -> None:
    if binned and night.payments.netted().exists():
        raise Refusal(
            "This night's debts were combined with other nights'. Take that back under Debts first."
        )
    if not binned and (double := duplicate_nights.find_imported_duplicate(night)):
        raise Refusal(
            f"Results for {double.date} have been imported since, so this night would count twice. "
            "Delete that night first."
        )
    try:
        edit_night(night, binned=binned)
    except UnreadableNight:
        if not binned:
            raise
        Night.objects.filter(pk=reload_night(night).pk).update(binned=True)
        totals.delete_totals(night)


def last_played() -> Book | None:
    """The latest night played at a table, whose choices the next set-up starts from."""
    results_only = Result.objects.filter(night=OuterRef("pk"), chips=None)
    played = Night.objects.not_deleted().exclude(Exists(results_only)).newest_first()
    return next(readable_books(played[:5]), None)
