"""A season's awards. docs/figures.md states each rule."""

from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from django.db.models import QuerySet, Sum

from ..models import Player, Result, StageResult
from .rates import Rate
from .scope import Scope


class Rule(NamedTuple):
    title: str
    what: str  # Follows “12 of 30”.
    hits: str
    tries: str
    fewest: int
    stage: int | None = None
    by_count: bool = False


class Award(NamedTuple):
    rule: Rule
    winners: list[tuple[Player, Rate]]


BY_STAGE = [
    Rule("Boldest yes", "rounds were a yes", "yeses", "rounds", 30),
    Rule("Lowballer", "showdowns won at 5 cards low", "showdowns_won", "showdowns", 10, stage=2),
    Rule("Quiet thief", "yeses took a token", "tokens", "yeses", 20),
]
BY_NIGHT = [
    Rule("Pot snatcher", "pots were snatched", "snatches", "pots", 2, by_count=True),
    Rule("Sharpest challenger", "challenges came off", "challenges_won", "challenges", 10),
]


def awards(scope: Scope) -> Iterator[Award]:
    players = Player.objects.in_bulk()
    for rule in BY_STAGE:
        rows = StageResult.objects.filter(scope.in_dates)
        yield _award(rule, rows.filter(stage=rule.stage) if rule.stage else rows, players)
    for rule in BY_NIGHT:
        yield _award(rule, Result.objects.filter(scope.in_dates), players)


def _award(
    rule: Rule, rows: QuerySet[Result] | QuerySet[StageResult], players: dict[int, Player]
) -> Award:
    summed = rows.values_list("player").annotate(hit=Sum(rule.hits), tried=Sum(rule.tries))
    rates = {pk: Rate(hits, tries) for pk, hits, tries in summed if hits and tries >= rule.fewest}
    scores = {pk: Fraction(r.hits, 1 if rule.by_count else r.tries) for pk, r in rates.items()}
    best = [pk for pk, score in scores.items() if score == max(scores.values())]
    return Award(rule, [(players[pk], rates[pk]) for pk in best])
