"""Looking up nettings: debts of several nights that were combined into fewer."""

from collections import defaultdict
from datetime import date
from uuid import UUID

from ..models import Night, Payment


def latest_nettings() -> list[Payment]:
    """For each currency, find a payment that stands for its latest netting."""
    netted = Payment.objects.netted().order_by("-made_at", "-pk")
    currencies = netted.order_by("currency").values_list("currency", flat=True).distinct()
    return [netted.filter(currency=currency)[0] for currency in currencies]


def dates_by_netting() -> dict[UUID, list[date]]:
    """List the date of each night that went into each netting, the earliest first."""
    combined = Night.objects.filter(pk__in=Payment.objects.netted().values("night"))
    dates_by_night = dict(combined.order_by("date").values_list("pk", "date"))
    dates = defaultdict(list)
    for night_id, nettings in Payment.objects.nettings_by_night(dates_by_night).items():
        for netting in nettings:
            dates[netting].append(dates_by_night[night_id])
    return dates
