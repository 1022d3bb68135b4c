"""A season's awards. docs/figures.md states each rule."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from django.db.models import Q, Sum

from ..models import Player, Result, StageResult
from .rates import Rate
from .scope import Scope


class AwardRule(NamedTuple):
    """An award goes to the highest rate of one stored column over another."""

    title: str
    description: str  # Follows “12 of 30”.
    model: type[Result] | type[StageResult]
    hits_field: str
    tries_field: str
    fewest_tries: int
    stage: int | None = None  # None for all three.
    ranks_by_hits: bool = False  # The most hits win, whatever the rate.

    def score(self, rate: Rate) -> Fraction:
        return Fraction(rate.hits) if self.ranks_by_hits else Fraction(rate.hits, rate.tries)


class AwardWinner(NamedTuple):
    player: Player
    rate: Rate


class Award(NamedTuple):
    rule: AwardRule
    winners: list[AwardWinner]


AWARD_RULES = [
    AwardRule(
        title="Boldest yes",
        description="rounds were a yes",
        model=StageResult,
        hits_field="yeses",
        tries_field="rounds",
        fewest_tries=30,
    ),
    AwardRule(
        title="Lowballer",
        description="showdowns won at 5 cards low",
        model=StageResult,
        hits_field="showdowns_won",
        tries_field="showdowns",
        fewest_tries=10,
        stage=2,
    ),
    AwardRule(
        title="Quiet thief",
        description="yeses took a token",
        model=StageResult,
        hits_field="tokens",
        tries_field="yeses",
        fewest_tries=20,
    ),
    AwardRule(
        title="Pot snatcher",
        description="pots were snatched",
        model=Result,
        hits_field="snatches",
        tries_field="pots",
        fewest_tries=2,
        ranks_by_hits=True,
    ),
    AwardRule(
        title="Sharpest challenger",
        description="challenges came off",
        model=Result,
        hits_field="challenges_won",
        tries_field="challenges",
        fewest_tries=10,
    ),
]


def season_awards(scope: Scope) -> Iterator[Award]:
    """Yield every award with its winners. Equals share one, and it may have none."""
    players = Player.objects.in_bulk()
    for rule in AWARD_RULES:
        rates = _qualifying_rates(rule, scope)
        best_score = max(map(rule.score, rates.values()), default=None)
        winners = [
            AwardWinner(players[player_id], rate)
            for player_id, rate in rates.items()
            if rule.score(rate) == best_score
        ]
        yield Award(rule, winners)


def _qualifying_rates(rule: AwardRule, scope: Scope) -> dict[int, Rate]:
    """Return, by player id, the rates of those with a hit and enough tries."""
    at_stage = Q(stage=rule.stage) if rule.stage else Q()
    totals = rule.model._default_manager.filter(scope.in_dates, at_stage)
    rows = totals.values_list("player").annotate(
        hits=Sum(rule.hits_field), tries=Sum(rule.tries_field)
    )
    return {
        player_id: Rate(hits, tries)
        for player_id, hits, tries in rows
        if hits and tries >= rule.fewest_tries
    }
