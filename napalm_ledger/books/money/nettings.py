"""Combining what is unpaid across nights into fewer payments."""

from uuid import UUID

from django.db import transaction
from django.utils import timezone

from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.settle import netted

from ..models import Debt, Payment, Player
from .payments import payment_on


@transaction.atomic
def net(key: UUID, currency: str) -> None:
    """Carry every unpaid line in a currency forward into the fewest new ones."""
    if Payment.objects.filter(netting=key).exists():
        return
    debts = list(Debt.objects.due().filter(currency=currency).select_related("payer", "payee"))
    if not debts:
        raise Refusal(f"Nothing is owed in {currency}.")
    plan = netted((debt.payer.name, debt.payee.name, debt.unpaid) for debt in debts)
    Payment.objects.bulk_create(
        payment_on(debt, debt.unpaid, Payment.Kind.NETTED, netting=key) for debt in debts
    )
    by_name = {player.name: player for player in Player.objects.all()}
    Debt.objects.bulk_create(
        Debt(
            netting=key,
            payer=by_name[payer],
            payee=by_name[payee],
            amount=amount,
            currency=currency,
        )
        for payer, payee, amount in plan
    )


@transaction.atomic
def take_back(netting: UUID) -> None:
    if Payment.objects.standing().filter(debt__netting=netting).exists():
        raise Refusal("Some of that netting has been paid or netted again. Take that back first.")
    Debt.objects.filter(netting=netting).delete()
    Payment.objects.standing().filter(netting=netting).update(taken_back_at=timezone.now())
