"""The rows of the list of players."""

from typing import NamedTuple

from django.db.models import Count

from napalm_ledger.books.models import Player, Result
from napalm_ledger.books.statistics.league import League, LeagueStanding


class PlayerRow(NamedTuple):
    player: Player
    nights_played: int
    place: LeagueStanding | None  # In the league, if they have played in it.


def player_rows(league: League | None) -> list[PlayerRow]:
    """List every player by name, with the archived ones last."""
    nights_by_player_id = dict(Result.objects.values_list("player").annotate(Count("pk")))
    return [
        PlayerRow(
            player,
            nights_played=nights_by_player_id.get(player.pk, 0),
            place=league.standing_of(player) if league else None,
        )
        for player in Player.objects.order_by("archived", "sort_key")
    ]
