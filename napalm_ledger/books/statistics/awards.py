"""A period's awards. docs/figures.md states each rule."""

from collections.abc import Mapping
from typing import NamedTuple

from ..models import Player
from . import tallies as t
from .rates import Rate


class AwardRule(NamedTuple):
    """An award goes to the highest rate by some measure."""

    title: str
    emoji: str
    description: str  # Follows “12 of 30”.
    measure: t.Measure
    fewest_tries: int
    ranks_by_hits: bool = False  # The most hits win, whatever the rate.

    def score(self, rate: Rate) -> float:
        # Equal fractions divide to the same float, so ties are exact.
        return rate.hits if self.ranks_by_hits else rate.hits / rate.tries


class AwardWinner(NamedTuple):
    player: Player
    rate: Rate


class Award(NamedTuple):
    rule: AwardRule
    winners: list[AwardWinner]


AWARD_RULES = [
    AwardRule("Boldest yes", "🔥", "rounds were a yes", t.YES, fewest_tries=30),
    AwardRule(
        "Lowballer", "⛳", "showdowns won at 5 cards low", t.LOW_SHOWDOWNS_WON, fewest_tries=10
    ),
    AwardRule("Quiet thief", "🤫", "yeses took a token", t.TOKENS_TAKEN, fewest_tries=20),
    AwardRule(
        "Pot snatcher",
        "🎣",
        "pots taken from someone who needed 1 more",
        t.POTS_SNATCHED,
        fewest_tries=2,
        ranks_by_hits=True,
    ),
    AwardRule(
        "Sharpest challenger", "🤺", "challenges came off", t.CHALLENGES_WON, fewest_tries=10
    ),
]


def give_awards(tallies_by_player: Mapping[Player, t.Tallies]) -> list[Award]:
    """Return each award that anyone has earned, with its winners. Equals share one."""
    awards = []
    for rule in AWARD_RULES:
        contenders = []
        for player, tallies in tallies_by_player.items():
            rate = rule.measure.rate_in(tallies)
            if rate.hits and rate.tries >= rule.fewest_tries:
                contenders.append(AwardWinner(player, rate))
        if contenders:
            best_score = max(rule.score(contender.rate) for contender in contenders)
            winners = [one for one in contenders if rule.score(one.rate) == best_score]
            awards.append(Award(rule, winners))
    return awards
