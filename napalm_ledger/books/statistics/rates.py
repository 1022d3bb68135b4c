from typing import NamedTuple

FEWEST_TO_RANK = 10
FEWEST_NIGHTS_TO_RANK = 3


class Rate(NamedTuple):
    hits: int
    tries: int

    @property
    def percent(self) -> int | None:
        """None on a handful of tries, where it would only mislead."""
        return rounded(100 * self.hits, self.tries) if self.tries >= FEWEST_TO_RANK else None


def rounded(total: int, count: int) -> int:
    """The quotient to the nearest whole number, halves away from zero."""
    size = (2 * abs(total) + count) // (2 * count)
    return size if total >= 0 else -size
