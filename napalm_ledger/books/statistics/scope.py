"""Which nights a figure covers, and the unit that it is in."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Max, Q, TextField
from django.db.models.functions import Cast, Left

from napalm_ledger.engine import money

from ..models import Night, Result
from ..models.totals import Amount

CHIPS = "chips"


class Scope(NamedTuple):
    unit: str  # A currency, or CHIPS.
    first: date | None = None
    last: date | None = None
    excluded_dates: Sequence[tuple[date, date]] = ()  # Ranges, with both their ends.

    @property
    def amount_field(self) -> str:
        """The column of a total that holds its amount in this unit."""
        return "chips" if self.unit == CHIPS else "money"

    @property
    def in_dates(self) -> Q:
        """A filter for the totals of nights in these dates."""
        condition = Q()
        if self.first:
            condition &= Q(night__date__gte=self.first)
        if self.last:
            condition &= Q(night__date__lte=self.last)
        for date_range in self.excluded_dates:
            condition &= ~Q(night__date__range=date_range)
        return condition

    @property
    def in_unit(self) -> Q:
        """A filter for the totals that have an amount in this unit."""
        if self.unit == CHIPS:
            return Q(chips__isnull=False)
        return Q(money__isnull=False, night__currency=self.unit)

    def amount_of(self, total: Amount) -> int:
        """Return the amount of a total that `in_unit` matches."""
        amount: int = getattr(total, self.amount_field)
        return amount

    def format_amount(self, amount: int) -> str:
        """Format a gain or a loss in this unit, with its sign."""
        if self.unit == CHIPS:
            return money.format_chips(amount, signed=True)
        return money.format_money(amount, self.unit, signed=True)


def available_units(condition: Q) -> list[str]:
    """Return the units that the matching results have: the latest currency first, chips last.

    The list is never empty: with no results at all, it offers chips.
    """
    results = Result.objects.filter(condition)
    currencies = results.exclude(money=None).values_list("night__currency")
    latest_first = currencies.annotate(latest=Max("night__date")).order_by("-latest")
    units = [currency for currency, _ in latest_first]
    if not units or results.exclude(chips=None).exists():
        units.append(CHIPS)
    return units


def years_played() -> list[int]:
    """Return the years that have a closed night, the latest first."""
    # Django's own date functions run in Python on SQLite, once for each row.
    nights = Night.objects.closed().annotate(year=Left(Cast("date", TextField()), 4))
    years = nights.order_by("-year").values_list("year", flat=True).distinct()
    return [int(year) for year in years]
