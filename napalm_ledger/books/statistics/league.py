"""A season's standings: ranks, the moves since the night before, and each player's form."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from typing import NamedTuple, TypeVar

from django.db.models import Q

from ..models import Night, Player, Result
from ..seasons import Calendar, Period
from .scope import CHIPS, Scope

Competitor = TypeVar("Competitor")
FORM_NIGHTS = 5


class NightNets(NamedTuple):
    """A closed night's nets, by player id."""

    night_id: int
    day: date
    currency: str
    money: dict[int, int]  # Empty for a night played for fun.
    chips: dict[int, int]  # Empty for a night known only by its results.

    def in_unit(self, unit: str) -> dict[int, int]:
        """Return the nets in a currency or in chips: none, if the night does not count in it."""
        if unit == CHIPS:
            return self.chips
        return self.money if unit == self.currency else {}


class LeagueStanding(NamedTuple):
    rank: int
    player: Player
    net: int
    results: list[int]  # Of each night that they played.
    rank_before: int | None  # None if the latest night was their first.

    @property
    def move(self) -> int:
        """Ranks gained in the latest night. Negative for ranks lost."""
        return self.rank_before - self.rank if self.rank_before else 0

    @property
    def form(self) -> list[int]:
        """The results of their last few nights."""
        return self.results[-FORM_NIGHTS:]


class League(NamedTuple):
    """The standings of one season."""

    season: Period
    scope: Scope
    nights: int
    left_out: int  # Nights in another unit.
    standings: list[LeagueStanding]

    @property
    def leaders(self) -> list[Player]:
        return [standing.player for standing in self.standings if standing.rank == 1]

    def standing_of(self, player: Player) -> LeagueStanding | None:
        return next((standing for standing in self.standings if standing.player == player), None)


def rank_by_net(nets: Mapping[Competitor, int]) -> dict[Competitor, int]:
    """Rank from 1, the highest net first. Equals share a rank, and the next is skipped."""
    ranks = {}
    for competitor, net in nets.items():
        number_ahead = sum(other > net for other in nets.values())
        ranks[competitor] = number_ahead + 1
    return ranks


def league_of(season: Period, up_to: Night | None = None) -> League:
    """Return a season's standings: as they are now, or as the night `up_to` left them."""
    nights = _load_nets(_scope_of(season, CHIPS).in_dates)
    if up_to:
        nights = [nets for nets in nights if (nets.day, nets.night_id) <= (up_to.date, up_to.pk)]
    return _build_league(season, nights, Player.objects.in_bulk())


def latest_league() -> League | None:
    """Return the standings of the season that the latest closed night belongs to."""
    night = Night.objects.closed().newest_first().first()
    return league_of(Calendar().on(night.date)) if night else None


def all_leagues() -> list[League]:
    """Return every season's standings, the latest first. A named season needs no night yet."""
    calendar = Calendar()
    nights_by_season: dict[Period, list[NightNets]] = {season: [] for season in calendar.named}
    for night in _load_nets(Q()):
        nights_by_season.setdefault(calendar.on(night.day), []).append(night)

    def latest_day(season: Period) -> date:
        nights = nights_by_season[season]
        return nights[-1].day if nights else season.first

    players = Player.objects.in_bulk()
    return [
        _build_league(season, nights_by_season[season], players)
        for season in sorted(nights_by_season, key=latest_day, reverse=True)
    ]


def _scope_of(season: Period, unit: str) -> Scope:
    return Scope(unit, season.first, season.last, excluded_dates=season.without)


def _load_nets(in_dates: Q) -> list[NightNets]:
    """Read the nets of each closed night in those dates, the earliest first."""
    results = Result.objects.filter(in_dates)
    money_by_night: defaultdict[int, dict[int, int]] = defaultdict(dict)
    chips_by_night: defaultdict[int, dict[int, int]] = defaultdict(dict)
    rows = results.values_list("night", "player", "chips", "money")
    for night_id, player_id, chips, money in rows:
        if money is not None:
            money_by_night[night_id][player_id] = money
        if chips is not None:
            chips_by_night[night_id][player_id] = chips
    nights = Night.objects.filter(pk__in=results.values("night"))
    return [
        NightNets(night_id, day, currency, money_by_night[night_id], chips_by_night[night_id])
        for night_id, day, currency in nights.values_list("pk", "date", "currency")
    ]


def _main_unit(nights: Sequence[NightNets]) -> str:
    """Return the currency of most of these nights, or chips if none was for money."""
    uses = Counter(night.currency for night in nights if night.money)
    return max(uses, key=lambda currency: uses[currency], default=CHIPS)


def _build_league(
    season: Period, nights: Sequence[NightNets], players: Mapping[int, Player]
) -> League:
    unit = _main_unit(nights)
    nets_by_night = [night.in_unit(unit) for night in nights if night.in_unit(unit)]

    results_by_player = defaultdict(list)
    for nets in nets_by_night:
        for player_id, net in nets.items():
            results_by_player[player_id].append(net)
    totals = {player_id: sum(results) for player_id, results in results_by_player.items()}

    totals_before_latest_night = Counter[int]()
    for nets in nets_by_night[:-1]:
        totals_before_latest_night.update(nets)
    ranks_before = rank_by_net(totals_before_latest_night)

    standings = [
        LeagueStanding(
            rank=rank,
            player=players[player_id],
            net=totals[player_id],
            results=results_by_player[player_id],
            rank_before=ranks_before.get(player_id),
        )
        for player_id, rank in rank_by_net(totals).items()
    ]
    standings.sort(key=lambda standing: (standing.rank, standing.player.sort_key))
    return League(
        season=season,
        scope=_scope_of(season, unit),
        nights=len(nets_by_night),
        left_out=len(nights) - len(nets_by_night),
        standings=standings,
    )
