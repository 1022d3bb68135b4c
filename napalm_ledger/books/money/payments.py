"""Money changing hands. Each write takes a one-time key, so a repeat adds nothing."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from napalm_ledger.engine import money
from napalm_ledger.engine.refusal import Refusal

from .. import derived
from ..models import Debt, Night, Payment, Player

Kind = Payment.Kind


@transaction.atomic
def pay(key: UUID, line: UUID, amount: int, kind: Kind = Kind.PAID) -> None:
    """Pay or forgive part or all of one line."""
    if Payment.objects.filter(uuid=key).exists():
        return
    debt = Debt.objects.due().filter(uuid=line).first()
    if debt is None:
        raise Refusal("Nothing is owed on that line any more.")
    if not 0 < amount <= debt.unpaid:
        owed = money.formatted(debt.unpaid, debt.currency)
        raise Refusal(f"The amount must be above zero and no more than the {owed} owed.")
    payment_on(debt, amount, kind, uuid=key).save()


@transaction.atomic
def square_up(key: UUID, night: Night, payer: Player, payee: Player, amount: int) -> None:
    """A payment outside the plan, as when someone goes home early."""
    if Payment.objects.filter(uuid=key).exists():
        return
    if payer == payee or amount < 1:
        raise Refusal("A payment needs two different players, and an amount above zero.")
    Payment.objects.create(
        uuid=key, night=night, payer=payer, payee=payee, amount=amount, currency=night.currency
    )
    derived.refresh(night)


@transaction.atomic
def take_back(payment: Payment) -> None:
    if payment.kind == Kind.NETTED:
        raise Refusal("This was carried forward by a netting. Take the netting back instead.")
    Payment.objects.standing().filter(pk=payment.pk).update(taken_back_at=timezone.now())
    if payment.night:
        derived.refresh(payment.night)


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
