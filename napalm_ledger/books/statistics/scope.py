"""Which nights a figure covers, and the unit that it is in."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.db.models import Q

from napalm_ledger.engine import money

from ..models.totals import Amount
from ..seasons import Period

CHIPS = "chips"


class Scope(NamedTuple):
    unit: str  # A currency, or CHIPS.
    first: date | None = None
    last: date | None = None
    excluded_dates: Sequence[tuple[date, date]] = ()  # Ranges, with both their ends.

    @classmethod
    def of_period(cls, period: Period, unit: str) -> "Scope":
        # An open end needs no condition, and all time then needs no join.
        first = None if period.first == date.min else period.first
        last = None if period.last == date.max else period.last
        return cls(unit, first, last, excluded_dates=period.without)

    @property
    def is_in_chips(self) -> bool:
        return self.unit == CHIPS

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
