"""A night comes to the same, whether the host recorded all of it or only kept up."""

from random import Random

import pytest

from napalm_ledger.engine import entries as e
from napalm_ledger.engine.breakdown import break_down
from napalm_ledger.engine.play import replay, table_after
from tests.support.distracted import full_night, with_play_missed


def recorded_twice(seed):
    rng = Random(seed)
    entries = full_night(rng)
    return replay(entries), replay(with_play_missed(rng, entries))


def pots(steps):
    return [(game.winner, game.game.pot, game.game.hands) for game in table_after(steps).finished]


@pytest.mark.parametrize("seed", range(60))
def test_missing_play_changes_no_result_and_no_pot(seed):
    full, partial = recorded_twice(seed)
    assert table_after(partial).nets == table_after(full).nets
    assert pots(partial) == pots(full)
    # All that the count had to find is the side payments that were missed.
    parts_in_full = break_down(full)
    for name, parts in break_down(partial).items():
        assert parts.side_payments + parts.counts == parts_in_full[name].side_payments


def test_those_nights_miss_showdowns_pots_and_parts_of_hands():
    steps = [step for seed in range(20) for step in recorded_twice(seed)[1]]
    skips = [step for step in steps if isinstance(step.entry, e.SkipAhead)]
    assert any(step.pot_winner for step in skips)
    assert any(step.entry.deals == 0 and step.entry.stage for step in skips)
    assert any(step.entry.deals > 1 and step.entry.stage for step in skips)
    assert any(any(step.count_adjustments.values()) for step in steps)
