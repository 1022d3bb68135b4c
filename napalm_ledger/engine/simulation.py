"""Estimating what a night may cost, by playing made-up nights through the engine.

Each of n players says yes with chance 1/n, nobody challenges, and a showdown's winner is random.
The caller passes in the generator, so the engine stays repeatable.
"""

from collections.abc import Sequence
from statistics import median_high, quantiles
from typing import NamedTuple, Protocol

from . import entries as e
from .play import apply_entry, replay, table_after
from .rules import HouseRules
from .table import Table

HANDS_IN_A_NIGHT = 30  # The game that passes this many is played to its end.


class RandomSource(Protocol):
    """The part of `random.Random` that a simulation uses."""

    def random(self) -> float: ...

    def choice(self, seq: Sequence[str]) -> str: ...


class NightCost(NamedTuple):
    """What simulated nights came to. A loss is that of a night's biggest loser, in chips."""

    median_game_hands: int
    median_loss: int
    bad_night_loss: int  # The 90th percentile.


def simulate_night(player_count: int, rules: HouseRules, generator: RandomSource) -> Table:
    """Play whole games until a night's hands have passed, and return the table they leave."""
    table = table_after(replay(e.Join(f"Player {seat}") for seat in range(player_count)))
    while sum(finished.game.hands for finished in table.finished) < HANDS_IN_A_NIGHT:
        dealer = table.next_dealer or table.seated[0]
        table = apply_entry(table, e.StartGame(dealer, rules)).after
        while table.game:
            entry = _random_round(table.seated, generator) if table.hand else e.Deal()
            table = apply_entry(table, entry).after
    return table


def summarize_nights(nights: Sequence[Table]) -> NightCost:
    """Work out the usual length of a game, and the biggest loser's usual and bad losses."""
    game_hands = [finished.game.hands for table in nights for finished in table.finished]
    biggest_losses = [-min(table.nets.values()) for table in nights]
    deciles = quantiles(biggest_losses, n=10)
    return NightCost(
        median_game_hands=median_high(game_hands),
        median_loss=median_high(biggest_losses),
        bad_night_loss=round(deciles[-1]),
    )


def _random_round(players: Sequence[str], generator: RandomSource) -> e.Round:
    chance_of_yes = 1 / len(players)
    yes = tuple(name for name in players if generator.random() < chance_of_yes)
    if len(yes) < 2:
        return e.Round(yes)
    return e.Round(yes, winners=(generator.choice(yes),))
