"""Who owes whom in all, a currency at a time, and the nights behind it."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.db.models import Q

from napalm_ledger.books.journal.book import readable_books
from napalm_ledger.books.models import Debt, Night, Payment, Player
from napalm_ledger.books.money import fingerprints, forgiveness, plans
from napalm_ledger.books.money.forgiveness import ForgivenessConflict
from napalm_ledger.engine.settle import (
    PlannedPayment,
    balances_of,
    can_find_fewest,
    combine_payments,
)

from ..payment_links import WayToPay, way_to_pay
from .settlement import to_settle


class Owed(NamedTuple):
    """Between two people. Lines the other way round count against it."""

    payer: Player
    payee: Player
    amount: int
    currency: str
    debts: list[Any]  # With `unpaid`, the latest first.
    backfires: list[ForgivenessConflict]

    @property
    def way_to_pay(self) -> WayToPay | None:
        return way_to_pay(self.payee, self.amount, self.currency) if self.amount else None

    @property
    def stamp(self) -> str:
        return fingerprints.of_debts(self.debts)


class Outstanding(NamedTuple):
    currency: str
    owed: list[Owed]
    lines: int
    combined: int  # How many payments they could be.
    is_fewest: bool
    stamp: str


def outstanding() -> list[Outstanding]:
    due = _due_by_currency()
    gifts = _backfires({debt.night_id for debts in due.values() for debt in debts})
    return [_outstanding(currency, debts, gifts) for currency, debts in due.items()]


def still_owed() -> list[Owed]:
    """The amounts alone, which takes no replay and no search for fewer payments."""
    everything = (owed for debts in _due_by_currency().values() for owed in _pairs(debts, {}))
    return [owed for owed in everything if owed.amount]


def summary(currencies: list[Outstanding]) -> str:
    everything = (owed for currency in currencies for owed in currency.owed)
    return to_settle(owed[:4] for owed in everything if owed.amount)


def _due_by_currency() -> dict[str, list[Any]]:
    due = Debt.objects.due().select_related("payer", "payee", "night").order_by("-night__date")
    by_currency = defaultdict(list)
    for debt in due:
        by_currency[debt.currency].append(debt)
    return by_currency


def _pairs(debts: list[Any], gifts: dict[int, list[ForgivenessConflict]]) -> list[Owed]:
    by_pair = defaultdict(list)
    for debt in debts:
        by_pair[frozenset((debt.payer, debt.payee))].append(debt)
    owed = (_owed(theirs, gifts) for theirs in by_pair.values())
    return sorted(owed, key=lambda pair: (pair.payer.sort_key, -pair.amount))


def _outstanding(
    currency: str, debts: list[Any], gifts: dict[int, list[ForgivenessConflict]]
) -> Outstanding:
    lines = [PlannedPayment(debt.payer.name, debt.payee.name, debt.unpaid) for debt in debts]
    return Outstanding(
        currency=currency,
        owed=_pairs(debts, gifts),
        lines=len(lines),
        combined=len(combine_payments(lines)),
        is_fewest=can_find_fewest(balances_of(lines)),
        stamp=fingerprints.of_debts(debts),
    )


def _owed(debts: list[Any], gifts: dict[int, list[ForgivenessConflict]]) -> Owed:
    payer, payee = debts[0].payer, debts[0].payee
    amount = sum(debt.unpaid if debt.payer == payer else -debt.unpaid for debt in debts)
    if amount < 0:
        payer, payee = payee, payer
    backfires = {
        backfire.forgiveness: backfire
        for debt in debts
        for backfire in gifts.get(debt.night_id, [])
        if backfire.is_part_of(debt.payer.name, debt.payee.name)
    }
    return Owed(payer, payee, abs(amount), debts[0].currency, debts, list(backfires.values()))


def _backfires(owing: set[int | None]) -> dict[int, list[ForgivenessConflict]]:
    """Only a night that some forgiveness bears on is replayed."""
    gifts = Payment.objects.forgiven()
    touched = Q(pk__in=gifts.values("night"))
    if gifts.filter(night=None).exists():
        touched |= Q(pk__in=Payment.objects.netted().values("night"))
    books = readable_books(night for night in Night.objects.filter(touched) if night.pk in owing)
    return {
        book.night.pk: forgiveness.find_conflicts(book, plans.unpaid_balances(book))
        for book in books
    }
