"""The leaderboard: each player's figures over a period, sorted by one of them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from django.db.models import Count

from ..models import Player, Result
from .league import League
from .rates import FEWEST_NIGHTS_TO_RANK, Rate, divide_and_round
from .tallies import CHALLENGES_WON, SHOWDOWNS_WON, TALLY_COLUMNS, Tallies, read_sums, sums_of

# Built once, since Django takes about as long over so many sums as SQLite does.
_TALLIES_BY_PLAYER = Result.objects.values("player").annotate(
    nights=Count("pk"), **sums_of(TALLY_COLUMNS)
)


class Standing(NamedTuple):
    player: Player
    net: int | None  # None for someone who played no night in the unit.
    nights_in_unit: int
    nights: int
    tallies: Tallies

    @property
    def pots(self) -> int:
        return self.tallies["pots"]

    @property
    def tokens(self) -> int:
        return self.tallies["tokens"]

    @property
    def showdowns(self) -> Rate:
        return SHOWDOWNS_WON.rate_in(self.tallies)

    @property
    def challenges(self) -> Rate:
        return CHALLENGES_WON.rate_in(self.tallies)

    @property
    def per_night(self) -> int | None:
        return None if self.net is None else divide_and_round(self.net, self.nights_in_unit)

    @property
    def has_enough_nights(self) -> bool:
        return self.nights_in_unit >= FEWEST_NIGHTS_TO_RANK


# The score that each column sorts by. It is None for a player who has too little to be ranked on.
SORT_SCORES: dict[str, Callable[[Standing], float | None]] = {
    "net": lambda standing: standing.net,
    "nights": lambda standing: standing.nights,
    "per_night": lambda standing: standing.per_night if standing.has_enough_nights else None,
    "pots": lambda standing: standing.pots,
    "tokens": lambda standing: standing.tokens,
    "showdowns": lambda standing: standing.showdowns.ratio,
}


def standings(league: League, sort_by: str = "net") -> list[Standing]:
    """Return everyone who played, with the highest score first and the unranked last."""

    def sort_key(standing: Standing) -> tuple[bool, float, str]:
        score = SORT_SCORES[sort_by](standing)
        is_unranked = score is None
        return is_unranked, -(score or 0), standing.player.sort_key

    return sorted(_load_standings(league), key=sort_key)


def _load_standings(league: League) -> Iterator[Standing]:
    """Yield each player's net in the league's unit, and how they played in any unit."""
    for row in _TALLIES_BY_PLAYER.filter(league.scope.in_dates):
        player = league.players[row["player"]]
        place = league.standing_of(player)
        yield Standing(
            player=player,
            net=place.net if place else None,
            nights_in_unit=len(place.results) if place else 0,
            nights=row["nights"],
            tallies=read_sums(row, TALLY_COLUMNS),
        )
