"""Money changing hands. Each write takes a one-time key, so a repeat adds nothing."""

from collections.abc import Callable
from uuid import UUID

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from napalm_ledger.engine import money
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.settle import PlannedPayment

from ..journal.book import Book, reload_book
from ..models import Debt, Night, Payment
from ..models.debts import PaymentQuerySet
from ..money import fingerprints
from . import derived

Kind = Payment.Kind


def is_recorded(key: UUID) -> bool:
    return Payment.objects.filter(Q(uuid=key) | Q(batch=key)).exists()


@transaction.atomic
def pay_debt(
    key: UUID, line: UUID, amount: int, kind: Kind = Kind.PAID, shown: str | None = None
) -> None:
    """Pay or forgive some or all of a line. Only one who was shown it can mean to pay more."""
    if is_recorded(key):
        return None
    debt = Debt.objects.due().filter(uuid=line).first()
    if debt is None:
        raise Refusal("Nothing is owed on that line any more, so nothing was recorded.")
    fingerprints.require(shown, fingerprints.of_debts([debt]))
    if amount > debt.unpaid and shown and debt.night and kind == Kind.PAID:
        payment = PlannedPayment(debt.payer.name, debt.payee.name, amount)
        return pay_outside_the_plan(key, debt.night, payment)
    if not 0 < amount <= debt.unpaid:
        owed = money.format_money(debt.unpaid, debt.currency)
        raise Refusal(f"The amount must be above zero and no more than the {owed} owed.")
    return payment_on(debt, amount, kind, uuid=key).save()


@transaction.atomic
def pay_debts_in_full(key: UUID, lines: Q, shown: str | None) -> None:
    """Pay whatever is unpaid of these lines. Several are one batch, to take back as one."""
    if is_recorded(key):
        return
    debts = list(Debt.objects.due().filter(lines))
    fingerprints.require(shown, fingerprints.of_debts(debts))
    keys = {"batch": key} if debts[1:] else {"uuid": key}
    Payment.objects.bulk_create(payment_on(debt, debt.unpaid, Kind.PAID, **keys) for debt in debts)


@transaction.atomic
def pay_outside_the_plan(
    key: UUID,
    night: Night,
    payment: PlannedPayment,
    shown: str | None = None,
    stamp_of: Callable[[Book], str] = fingerprints.of_night,
) -> None:
    """Between any two players of a night, of any size. The plan bends to it."""
    if is_recorded(key):
        return
    book = reload_book(night)
    if book.night.binned:
        raise Refusal("This night is deleted. Bring it back to record a payment.")
    fingerprints.require(shown, stamp_of(book))
    if book.night.currency != night.currency or {*payment[:2]} - book.players.keys():
        raise fingerprints.OutOfDate
    if payment.payer == payment.payee or payment.amount < 1:
        raise Refusal("A payment needs two different players, and an amount above zero.")
    book.night.payments.create(
        uuid=key,
        payer=book.players[payment.payer],
        payee=book.players[payment.payee],
        amount=payment.amount,
        currency=night.currency,
    )
    derived.refresh(night)


@transaction.atomic
def take_back_payment(key: UUID) -> None:
    """One payment or forgiveness, or a whole batch."""
    standing = Payment.objects.in_force().filter(Q(uuid=key) | Q(batch=key))
    if standing.netted().exists():
        raise Refusal("That was combined with other nights. Take the combining back instead.")
    withdraw(standing)


def withdraw(payments: PaymentQuerySet) -> None:
    nights = list(Night.objects.filter(pk__in=payments.values("night")))
    payments.update(taken_back_at=timezone.now())
    for night in nights:
        derived.refresh(night)


def payment_on(debt: Debt, amount: int, kind: Kind, **keys: UUID) -> Payment:
    """Not yet saved."""
    return Payment(
        debt=debt,
        night_id=debt.night_id,
        payer_id=debt.payer_id,
        payee_id=debt.payee_id,
        currency=debt.currency,
        amount=amount,
        kind=kind,
        **keys,
    )
