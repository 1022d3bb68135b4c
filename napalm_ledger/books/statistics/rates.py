"""Rates and averages, and how much play it takes for one to mean anything."""

from typing import NamedTuple

FEWEST_TRIES_TO_RANK = 10
FEWEST_NIGHTS_TO_RANK = 3


class Rate(NamedTuple):
    """So many of so many. On a handful of tries it has no ratio or percentage, which mislead."""

    hits: int
    tries: int

    @property
    def has_enough_tries(self) -> bool:
        return self.tries >= FEWEST_TRIES_TO_RANK

    @property
    def ratio(self) -> float | None:
        return self.hits / self.tries if self.has_enough_tries else None

    @property
    def percent(self) -> int | None:
        return divide_and_round(100 * self.hits, self.tries) if self.has_enough_tries else None


def divide_and_round(dividend: int, divisor: int) -> int:
    """Divide by a positive number, to the nearest whole number, with halves away from zero."""
    quotient, remainder = divmod(abs(dividend), divisor)
    if 2 * remainder >= divisor:
        quotient += 1
    return quotient if dividend >= 0 else -quotient
