"""Each player's net over time."""

from collections import defaultdict
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Q

from ..models import Night, Player, Result
from .scope import Scope


class RunningNets(NamedTuple):
    dates: list[date]  # One for each night, in order.
    nets: dict[int, list[int]]  # By player id: zero, and then the total after each night.


def running_nets(scope: Scope, player: Player | None = None) -> RunningNets:
    """Add up everyone's results night by night, or one player's over the nights they played."""
    of_player = Q(player=player) if player else Q()
    results = Result.objects.filter(scope.in_dates, scope.in_unit, of_player)
    rows = results.values_list("night", "player", scope.amount_field)
    amounts_by_player: defaultdict[int, dict[int, int]] = defaultdict(dict)
    played_night_ids = set()
    for night_id, player_id, amount in rows:
        amounts_by_player[player_id][night_id] = amount
        played_night_ids.add(night_id)

    dates_by_night = {
        night_id: day
        for night_id, day in Night.objects.values_list("pk", "date")
        if night_id in played_night_ids
    }
    nets = {}
    for player_id, amounts in amounts_by_player.items():
        night_by_night = [amounts.get(night_id, 0) for night_id in dates_by_night]
        nets[player_id] = list(accumulate(night_by_night, initial=0))
    return RunningNets(list(dates_by_night.values()), nets)
