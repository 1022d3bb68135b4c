"""Stamps of the figures that a form showed. A write that names an old one is refused."""

from collections.abc import Iterable
from typing import Any

from napalm_ledger.engine.refusal import Refusal

from ..journal.book import Book, fingerprint
from ..models import Night, Payment
from . import plans


class OutOfDate(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "Not saved: the figures had changed since this screen was drawn. "
            "It is up to date now: look again, and repeat it if it is still right."
        )


def require(shown: str | None, current: str) -> None:
    """A form of version 1.0.0 names no stamp."""
    if shown is not None and shown != current:
        raise OutOfDate


def of_money(night: Night) -> str:
    """All that bears on a night's money, beside its journal."""
    payments = Payment.objects.in_force().bearing_on(night).values_list("uuid", flat=True)
    return fingerprint(night.chip_value, night.currency, night.round_to, list(payments))


def of_night(book: Book) -> str:
    return fingerprint(book.version, book.night.binned, of_money(book.night))


def of_player(book: Book, name: str) -> str:
    """Where one player stands. Others may play on meanwhile."""
    night = book.night
    return fingerprint(plans.balances(book).get(name), night.currency, night.closed, night.binned)


def of_debts(debts: Iterable[Any]) -> str:
    """Debts that were read `with_unpaid`."""
    return fingerprint(sorted((debt.uuid, debt.unpaid, debt.currency) for debt in debts))
