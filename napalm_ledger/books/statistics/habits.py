"""How one player plays, and against whom."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from django.db.models import Sum

from napalm_ledger.engine.rules import STAGES, Stage

from ..models import Matchup, Player, StageResult
from .rates import FEWEST_TO_RANK, Rate
from .scope import Scope


class StageHabit(NamedTuple):
    stage: Stage
    yeses: Rate  # Of rounds played.
    tokens: Rate  # Of yeses.
    showdowns: Rate


class Streaks(NamedTuple):
    longest_up: int
    longest_down: int
    current: int  # Negative for nights lost.

    @property
    def current_length(self) -> int:
        return abs(self.current)


class Rival(NamedTuple):
    opponent: Player
    net: int
    payments: Rate  # Taken, of all between the two.


def stage_habits(scope: Scope, player: Player) -> list[StageHabit]:
    results = StageResult.objects.filter(scope.in_dates, player=player).values_list("stage")
    summed = ("rounds", "yeses", "tokens", "showdowns", "showdowns_won")
    rows = results.annotate(**{f"all_{name}": Sum(name) for name in summed}).order_by("stage")
    return [
        StageHabit(
            STAGES[stage - 1], Rate(yeses, rounds), Rate(tokens, yeses), Rate(won, showdowns)
        )
        for stage, rounds, yeses, tokens, showdowns, won in rows
    ]


def usual_yes_rate(scope: Scope) -> Rate:
    """Of everyone together."""
    sums = StageResult.objects.filter(scope.in_dates).aggregate(
        hits=Sum("yeses", default=0), tries=Sum("rounds", default=0)
    )
    return Rate(**sums)


def streaks(running_net: Sequence[int]) -> Streaks:
    signs = [(after > before) - (after < before) for before, after in pairwise(running_net)]
    runs = [sum(run) for _, run in groupby(signs)] or [0]
    return Streaks(max(0, *runs), -min(0, *runs), runs[-1])


def rivals(scope: Scope, player: Player) -> list[Rival]:
    """From the best customer down to the nemesis."""
    matchups = Matchup.objects.filter(scope.in_dates, scope.in_unit, player=player)
    rows = matchups.values_list("opponent").annotate(
        net=Sum(scope.field), taken=Sum("won"), paid=Sum("lost")
    )
    players = Player.objects.in_bulk()
    found = [Rival(players[pk], net, Rate(taken, taken + paid)) for pk, net, taken, paid in rows]
    return sorted(found, key=lambda rival: (-rival.net, rival.opponent.sort_key))


def best_customer(ranked: Sequence[Rival]) -> Rival | None:
    return next((r for r in ranked if r.net > 0 and r.payments.tries >= FEWEST_TO_RANK), None)


def nemesis(ranked: Sequence[Rival]) -> Rival | None:
    worst_first = reversed(ranked)
    return next((r for r in worst_first if r.net < 0 and r.payments.tries >= FEWEST_TO_RANK), None)
