"""Payments as people made them. One tap may have stored several, for several nights' debts."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import timedelta
from typing import NamedTuple

from django.db.models import Exists, Max, Min, OuterRef, Q

from napalm_ledger.engine.money import format_money
from napalm_ledger.engine.refusal import Refusal

from ..journal.book import Book
from ..models import Night, Payment, Player
from ..models.debts import PaymentQuerySet

TIME_TO_SETTLE = timedelta(hours=12)  # After the last change to a night.


class WholePayment(NamedTuple):
    """What passed between two people at one time."""

    payer: Player
    payee: Player
    amount: int
    stored: list[Payment]  # Any that ran the other way count against the amount.

    @property
    def first(self) -> Payment:
        """A stored payment that stands for all, since they share a kind, a currency and a time."""
        return self.stored[0]

    @property
    def is_forgiveness(self) -> bool:
        return self.first.kind == Payment.Kind.FORGIVEN

    @property
    def is_on_going_home(self) -> bool:
        return any(payment.leaver for payment in self.stored)

    @property
    def runs_both_ways(self) -> bool:
        """If so, no stored payment was handed over by itself, or can be taken back by itself."""
        return any(payment.payer != self.payer for payment in self.stored)

    @property
    def amounts_set_off(self) -> dict[Payment, int]:
        """How much of each stored payment the others cancelled, so that it was not handed over."""
        backwards = [payment for payment in self.stored if payment.payer != self.payer]
        set_off = {payment: payment.amount for payment in backwards}
        left = sum(set_off.values())
        for payment in self.stored:
            if payment not in backwards:
                set_off[payment] = min(left, payment.amount)
                left -= set_off[payment]
        return set_off

    @property
    def night(self) -> Night | None:
        """The night that it was for. None if it was for several."""
        is_for_one = all(payment.night_id == self.first.night_id for payment in self.stored)
        return self.first.night if is_for_one else None


def one_for_each_whole() -> PaymentQuerySet:
    """Find one stored payment for each that people made, the latest first."""
    same_way = Q(payer=OuterRef("payer"), payee=OuterRef("payee"))
    other_way = Q(payer=OuterRef("payee"), payee=OuterRef("payer"))
    earlier = Payment.objects.filter(
        same_way | other_way, batch=OuterRef("batch"), pk__lt=OuterRef("pk")
    )
    return Payment.objects.made().filter(Q(batch=None) | ~Exists(earlier))


def made_on_the_night(book: Book) -> PaymentQuerySet:
    """Find the payments between a night's players, for any night, while they were together."""
    times = book.night.changes.aggregate(first=Min("at"), last=Max("at"))
    if times["first"] is None:
        return Payment.objects.none()
    players = book.players.values()
    between_them = Payment.objects.made().filter(payer__in=players, payee__in=players)
    return between_them.filter(made_at__range=(times["first"], times["last"] + TIME_TO_SETTLE))


def whole_payments(payments: Iterable[Payment]) -> list[WholePayment]:
    """List the whole payments that these stored ones belong to, the latest first.

    Stored payments that were taken back by themselves are listed apart from the rest.
    """
    payments = list(payments)
    if not payments:
        return []
    wanted = {_tap_and_pair(payment) for payment in payments}
    ids = [payment.pk for payment in payments]
    batches = {payment.batch for payment in payments if payment.batch}
    stored = Payment.objects.made().filter(Q(pk__in=ids) | Q(batch__in=batches))

    groups: defaultdict[object, list[Payment]] = defaultdict(list)
    for payment in stored.select_related("payer", "payee", "night"):
        if _tap_and_pair(payment) in wanted:
            groups[_tap_and_pair(payment), payment.taken_back_at].append(payment)
    return [_add_up(group) for group in groups.values()]


def set_off_among(payments: Iterable[Payment]) -> list[WholePayment]:
    """List the whole payments, of those that these belong to, that ran both ways."""
    wholes = whole_payments(payment for payment in payments if payment.batch)
    return [whole for whole in wholes if whole.runs_both_ways]


def stored_payments(wholes: Iterable[WholePayment]) -> list[Payment]:
    return [payment for whole in wholes for payment in whole.stored]


def require_none_set_off(payments: Iterable[Payment]) -> None:
    """Refuse to remove or reassign payments that have cancelled another night's debts."""
    if set_off := set_off_among(payments):
        whole = set_off[0]
        amount = format_money(whole.amount, whole.first.currency)
        raise Refusal(
            f"{whole.payer} paid {whole.payee} {amount} for this night and others together. "
            "Take that back under Debts first."
        )


def _tap_and_pair(payment: Payment) -> object:
    return payment.batch or payment.uuid, frozenset((payment.payer_id, payment.payee_id))


def _add_up(stored: list[Payment]) -> WholePayment:
    first = stored[0]
    amount = sum(each.amount if each.payer == first.payer else -each.amount for each in stored)
    if amount < 0:
        return WholePayment(first.payee, first.payer, -amount, stored)
    return WholePayment(first.payer, first.payee, amount, stored)
