"""A season's table: ranks, the moves since the night before, and each player's form."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple, TypeVar

from django.db.models import Q

from ..models import Night, Player, Result
from ..seasons import Calendar, Period
from .scope import CHIPS, Scope

T = TypeVar("T")
FORM_NIGHTS = 5


class NightNets(NamedTuple):
    night: int
    day: date
    nets: Mapping[str, dict[int, int]]  # By unit, and then by player id.


class Place(NamedTuple):
    rank: int
    player: Player
    net: int
    results: list[int]  # Of each night that they played.
    rank_before: int | None  # None after their first night.

    @property
    def move(self) -> int:
        return self.rank_before - self.rank if self.rank_before else 0

    @property
    def form(self) -> list[int]:
        return self.results[-FORM_NIGHTS:]


class League(NamedTuple):
    season: Period
    scope: Scope
    nights: int
    left_out: int  # Nights in another unit.
    places: list[Place]

    @property
    def leaders(self) -> list[Player]:
        return [place.player for place in self.places if place.rank == 1]

    def place_of(self, player: Player) -> Place | None:
        return next((place for place in self.places if place.player == player), None)


def ranks(nets: Mapping[T, int]) -> dict[T, int]:
    """Equals share a rank, and the next is skipped."""
    return {who: 1 + sum(other > net for other in nets.values()) for who, net in nets.items()}


def league_of(season: Period, up_to: Night | None = None) -> League:
    played = _nights(Scope(CHIPS, season.first, season.last, season.without).in_dates)
    if up_to:
        played = [one for one in played if (one.day, one.night) <= (up_to.date, up_to.pk)]
    return _league(season, played, Player.objects.in_bulk())


def latest_league() -> League | None:
    """That of the latest closed night."""
    night = Night.objects.closed().newest_first().first()
    return league_of(Calendar().on(night.date)) if night else None


def all_leagues() -> list[League]:
    """The latest first. A named season is there before its first night."""
    calendar, players = Calendar(), Player.objects.in_bulk()
    played: dict[Period, list[NightNets]] = {season: [] for season in calendar.named}
    for night in _nights(Q()):
        played.setdefault(calendar.on(night.day), []).append(night)
    latest_first = sorted(played, key=lambda s: played[s][-1].day if played[s] else s.first)[::-1]
    return [_league(season, played[season], players) for season in latest_first]


def _nights(in_dates: Q) -> list[NightNets]:
    rows: defaultdict[int, list[tuple[int, int | None, int | None]]] = defaultdict(list)
    results = Result.objects.filter(in_dates)
    for night, player, chips, money in results.values_list("night", "player", "chips", "money"):
        rows[night].append((player, chips, money))
    nights = Night.objects.filter(pk__in=results.values("night"))
    return [
        NightNets(
            pk,
            day,
            {
                currency: {player: money for player, _, money in rows[pk] if money is not None},
                CHIPS: {player: chips for player, chips, _ in rows[pk] if chips is not None},
            },
        )
        for pk, day, currency in nights.values_list("pk", "date", "currency")
    ]


def _league(season: Period, played: Sequence[NightNets], players: Mapping[int, Player]) -> League:
    """It is kept in the currency of most of its nights, or in chips if none was for money."""
    currencies = Counter(u for one in played for u, nets in one.nets.items() if nets and u != CHIPS)
    unit = currencies.most_common(1)[0][0] if currencies else CHIPS
    counted = [nets for one in played if (nets := one.nets.get(unit))]
    results, before = defaultdict(list), Counter[int]()
    for nets in counted:
        for player, net in nets.items():
            results[player].append(net)
    for nets in counted[:-1]:
        before.update(nets)
    totals = {player: sum(each) for player, each in results.items()}
    ranks_before = ranks(before)
    places = [
        Place(rank, players[pk], totals[pk], results[pk], ranks_before.get(pk))
        for pk, rank in ranks(totals).items()
    ]
    places.sort(key=lambda place: (place.rank, place.player.sort_key))
    scope = Scope(unit, season.first, season.last, season.without)
    return League(season, scope, len(counted), len(played) - len(counted), places)
