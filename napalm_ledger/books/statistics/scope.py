"""Which nights a figure covers, and what it is counted in."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Max, Q, TextField
from django.db.models.functions import Cast, Left

from napalm_ledger.engine import money

from ..models import Night, Result

CHIPS = "chips"


class Scope(NamedTuple):
    unit: str  # A currency, or CHIPS.
    first: date | None = None
    last: date | None = None
    without: Sequence[tuple[date, date]] = ()

    @property
    def field(self) -> str:
        """The column of a total that holds its amount in this unit."""
        return "chips" if self.unit == CHIPS else "money"

    @property
    def in_dates(self) -> Q:
        bounds = {"night__date__gte": self.first, "night__date__lte": self.last}
        within = Q(**{lookup: day for lookup, day in bounds.items() if day})
        return Q(within, *(~Q(night__date__range=days) for days in self.without))

    @property
    def in_unit(self) -> Q:
        if self.unit == CHIPS:
            return Q(chips__isnull=False)
        return Q(money__isnull=False, night__currency=self.unit)

    def show(self, amount: int) -> str:
        if self.unit == CHIPS:
            return money.format_chips(amount, signed=True)
        return money.format_money(amount, self.unit, signed=True)


def units(which: Q) -> list[str]:
    """What the results that match can be counted in, the latest currency first."""
    results = Result.objects.filter(which)
    for_money = results.exclude(money=None).values_list("night__currency")
    found = [code for code, _ in for_money.annotate(latest=Max("night__date")).order_by("-latest")]
    return [*found, CHIPS] if not found or results.exclude(chips=None).exists() else found


def years() -> list[int]:
    # Django's own date functions run in Python on SQLite, once for each row.
    nights = Night.objects.closed().annotate(year=Left(Cast("date", TextField()), 4))
    return [int(y) for y in nights.order_by("-year").values_list("year", flat=True).distinct()]
