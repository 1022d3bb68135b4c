from random import Random

import pytest

from napalm_ledger.engine.rules import HouseRules
from napalm_ledger.engine.simulation import simulate_night, summarize_nights


def simulated(count, players=6, **rules):
    generator = Random(0)
    return [simulate_night(players, HouseRules(**rules), generator) for _ in range(count)]


def test_six_players_at_the_default_rules():
    cost = summarize_nights(simulated(500))
    assert cost.median_game_hands == 13
    assert cost.median_loss == pytest.approx(250, rel=0.08)
    assert cost.bad_night_loss == pytest.approx(430, rel=0.08)


@pytest.mark.parametrize("players", [2, 7])
def test_whole_games_are_played_until_thirty_hands_have_passed(players):
    for table in simulated(10, players, short_handed=True, last_yes_token=False):
        *earlier, last = [finished.game.hands for finished in table.finished]
        assert sum(earlier) < 30 <= sum(earlier) + last
        assert (table.game, sum(table.nets.values())) == (None, 0)


def test_twice_the_ante_costs_twice_as_much():
    usual = summarize_nights(simulated(21))
    doubled = summarize_nights(simulated(21, ante=2))
    assert doubled.median_loss == 2 * usual.median_loss
