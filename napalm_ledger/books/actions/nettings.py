"""Combining what is unpaid across nights into fewer payments."""

from uuid import UUID

from django.db import transaction

from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.settle import PlannedPayment, combine_payments

from ..models import Debt, Payment, Player
from ..money import fingerprints
from .payments import payment_on, withdraw


@transaction.atomic
def combine_debts(key: UUID, currency: str, shown: str | None = None) -> None:
    """Replace every unpaid line in a currency with the fewest new ones."""
    if Payment.objects.filter(netting=key).exists():
        return
    debts = list(Debt.objects.due().filter(currency=currency).select_related("payer", "payee"))
    fingerprints.require(shown, fingerprints.of_debts(debts))
    if not debts:
        raise Refusal(f"Nothing is owed in {currency}.")
    plan = combine_payments(
        PlannedPayment(debt.payer.name, debt.payee.name, debt.unpaid) for debt in debts
    )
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
def take_back_netting(netting: UUID) -> None:
    if Payment.objects.in_force().filter(debt__netting=netting).exists():
        raise Refusal(
            "Some of those payments have been made, forgiven or combined again. "
            "Take that back first."
        )
    Debt.objects.filter(netting=netting).delete()
    withdraw(Payment.objects.in_force().filter(netting=netting))


def latest() -> list[Payment]:
    """In each currency, a payment that stands for its latest netting."""
    netted = Payment.objects.netted().order_by("-made_at", "-pk")
    currencies = netted.order_by("currency").values_list("currency", flat=True).distinct()
    return [netted.filter(currency=currency)[0] for currency in currencies]
