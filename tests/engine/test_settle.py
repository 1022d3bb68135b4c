from hypothesis import given, strategies

from napalm_ledger.engine.settle import (
    adjust_plan,
    balances_of,
    can_find_fewest,
    fewest_payments,
    round_balances,
)


def named(amounts):
    return {f"P{at}": amount for at, amount in enumerate([*amounts, -sum(amounts)])}


def balances(most):
    return strategies.lists(strategies.integers(-9, 9), min_size=1, max_size=most - 1).map(named)


def squares(plan, wanted):
    paid = balances_of(plan)
    return all(line.amount > 0 for line in plan) and {n: paid.get(n, 0) for n in wanted} == wanted


def fewest_by_brute_force(amounts):
    """Try handing the first balance, whole, to each of the others."""
    first, *rest = [amount for amount in amounts if amount] or [0]
    options = (
        fewest_by_brute_force([*rest[:at], other + first, *rest[at + 1 :]])
        for at, other in enumerate(rest)
    )
    return 1 + min(options) if rest else 0


def test_three_payments_where_largest_first_makes_four():
    assert len(fewest_payments(named([4, 3, -3, -2]))) == 3


@given(balances(8))
def test_a_plan_is_as_short_as_brute_force_finds(wanted):
    assert squares(fewest_payments(wanted), wanted)
    assert len(fewest_payments(wanted)) == fewest_by_brute_force(list(wanted.values()))


@given(balances(30))
def test_a_plan_squares_every_balance(wanted):
    assert squares(fewest_payments(wanted), wanted)


def test_fifteen_balances_are_exact_and_sixteen_say_they_may_not_be():
    threes = [amount * 10**power for power in range(5) for amount in (1, 2, -3)]
    assert can_find_fewest(named(threes))
    assert len(fewest_payments(named(threes))) == 10
    assert not can_find_fewest(named([*threes[:-1], 7]))


@given(balances(7), balances(7))
def test_an_adjusted_plan_squares_the_new_balances(old, new):
    assert squares(adjust_plan(fewest_payments(old), new), dict.fromkeys(old, 0) | new)


@given(balances(8), strategies.integers(1, 7))
def test_round_figures_sum_to_zero_and_move_nobody_by_a_whole_step(exact, step):
    figures = round_balances(exact, step)
    assert sum(figures.values()) == 0
    assert all(figures[n] % step == 0 and abs(figures[n] - exact[n]) < step for n in exact)


def test_of_equal_remainders_the_first_in_the_ring_is_rounded_up():
    assert round_balances({"Ben": -50, "Ana": 50}, 100) == {"Ben": 0, "Ana": 0}
    assert round_balances({"Ana": 50, "Ben": -50}, 100) == {"Ana": 100, "Ben": -100}
