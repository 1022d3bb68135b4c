"""Nets over time."""

from collections import defaultdict
from datetime import date
from itertools import accumulate
from typing import NamedTuple

from django.db.models import Q

from ..models import Night, Player, Result
from .scope import Scope


class Running(NamedTuple):
    dates: list[date]
    nets: dict[int, list[int]]  # By player id: zero, and then the total after each date.


def running_nets(scope: Scope, only: Player | None = None) -> Running:
    results = Result.objects.filter(scope.in_dates, scope.in_unit, Q(player=only) if only else Q())
    rows = list(results.values_list("night", "player", scope.field))
    played = {night for night, _, _ in rows}
    nights = [row for row in Night.objects.values_list("pk", "date") if row[0] in played]
    position = {pk: at for at, (pk, _) in enumerate(nights, 1)}
    each: defaultdict[int, list[int]] = defaultdict(lambda: [0] * (len(nights) + 1))
    for night, player, amount in rows:
        each[player][position[night]] = amount
    nets = {player: list(accumulate(amounts)) for player, amounts in each.items()}
    return Running([day for _, day in nights], nets)
