from collections.abc import Callable
from typing import NamedTuple

from django.db.models import Count, Sum

from ..models import Player, Result
from .rates import FEWEST_NIGHTS_TO_RANK, Rate, rounded
from .scope import Scope


class Standing(NamedTuple):
    player: Player
    net: int | None  # None for someone who played no night in the unit.
    nights_in_unit: int
    nights: int
    pots: int
    tokens: int
    showdowns: Rate
    challenges: Rate

    @property
    def per_night(self) -> int | None:
        return None if self.net is None else rounded(self.net, self.nights_in_unit)

    @property
    def has_enough_nights(self) -> bool:
        return self.nights_in_unit >= FEWEST_NIGHTS_TO_RANK


# None ranks nobody: those standings go last.
RANKINGS: dict[str, Callable[[Standing], float | None]] = {
    "net": lambda s: s.net,
    "nights": lambda s: s.nights,
    "per_night": lambda s: s.per_night if s.has_enough_nights else None,
    "pots": lambda s: s.pots,
    "tokens": lambda s: s.tokens,
    "showdowns": lambda s: (
        None if s.showdowns.percent is None else s.showdowns.hits / s.showdowns.tries
    ),
}


def standings(scope: Scope, by: str = "net") -> list[Standing]:
    results = Result.objects.filter(scope.in_dates)
    counts = ("pots", "tokens", "showdowns", "showdowns_won", "challenges", "challenges_won")
    rows = results.values("player").annotate(
        net=Sum(scope.field, filter=scope.in_unit),
        nights_in_unit=Count("pk", filter=scope.in_unit),
        nights=Count("pk"),
        **{f"all_{name}": Sum(name) for name in counts},
    )
    players = Player.objects.in_bulk()
    found = [
        Standing(
            player=players[row["player"]],
            net=row["net"],
            nights_in_unit=row["nights_in_unit"],
            nights=row["nights"],
            pots=row["all_pots"],
            tokens=row["all_tokens"],
            showdowns=Rate(hits=row["all_showdowns_won"], tries=row["all_showdowns"]),
            challenges=Rate(hits=row["all_challenges_won"], tries=row["all_challenges"]),
        )
        for row in rows
    ]
    rank = RANKINGS[by]
    return sorted(found, key=lambda s: (rank(s) is None, -(rank(s) or 0), s.player.sort_key))
