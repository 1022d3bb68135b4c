"""Sums of the columns that say how someone played, and the rates that they make."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from django.db.models import Sum

from .rates import Rate

Tallies = Mapping[str, int]  # By column of `Result`.


class Measure(NamedTuple):
    """The two columns that make a rate."""

    hits_column: str
    tries_column: str

    def rate_in(self, tallies: Tallies) -> Rate:
        return Rate(hits=tallies[self.hits_column], tries=tallies[self.tries_column])


YES = Measure("yeses", "rounds")
YES_SPEAKING_LAST = Measure("yeses_speaking_last", "rounds_speaking_last")
YES_LATE_IN_GAME = Measure("yeses_late_in_game", "rounds_late_in_game")
YES_NEEDING_ONE = Measure("yeses_needing_one", "rounds_needing_one")
YES_RIVAL_NEEDING_ONE = Measure("yeses_rival_needing_one", "rounds_rival_needing_one")
TOKENS_TAKEN = Measure("tokens", "yeses")
SHOWDOWNS_WON = Measure("showdowns_won", "showdowns")
LOW_SHOWDOWNS_WON = Measure("low_showdowns_won", "low_showdowns")
CHALLENGES_WON = Measure("challenges_won", "challenges")
POTS_SNATCHED = Measure("snatches", "pots")


def columns_of(measures: Iterable[Measure]) -> list[str]:
    return sorted({column for measure in measures for column in measure})


TALLY_COLUMNS = columns_of(
    [
        YES,
        YES_SPEAKING_LAST,
        YES_LATE_IN_GAME,
        YES_NEEDING_ONE,
        YES_RIVAL_NEEDING_ONE,
        TOKENS_TAKEN,
        SHOWDOWNS_WON,
        LOW_SHOWDOWNS_WON,
        CHALLENGES_WON,
        POTS_SNATCHED,
    ]
)


def sums_of(columns: Iterable[str]) -> dict[str, Sum]:
    """Return annotations that sum these columns. Django will not let one take its column's name."""
    return {f"all_{column}": Sum(column) for column in columns}


def read_sums(row: Mapping[str, int], columns: Iterable[str]) -> Tallies:
    """Read from a row what `sums_of` put there."""
    return {column: row[f"all_{column}"] for column in columns}
