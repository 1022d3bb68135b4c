"""Looking up nettings: debts of several nights that were combined into fewer."""

from ..models import Payment


def latest_nettings() -> list[Payment]:
    """For each currency, find a payment that stands for its latest netting."""
    netted = Payment.objects.netted().order_by("-made_at", "-pk")
    currencies = netted.order_by("currency").values_list("currency", flat=True).distinct()
    return [netted.filter(currency=currency)[0] for currency in currencies]
