from hypothesis import given, strategies

from napalm_ledger.engine.settle import (
    adjust_plan,
    balances_of,
    can_find_fewest,
    fewest_payments,
    round_balances,
)


def zero_sum_balances(amounts):
    """Give each amount to a player, and add one more player who brings the sum to zero."""
    balanced = [*amounts, -sum(amounts)]
    return {f"P{index}": amount for index, amount in enumerate(balanced)}


def any_balances(most_players):
    amounts = strategies.lists(strategies.integers(-9, 9), min_size=1, max_size=most_players - 1)
    return amounts.map(zero_sum_balances)


def assert_squares(plan, balances):
    assert all(payment.amount > 0 for payment in plan)
    paid = balances_of(plan)
    assert {name: paid.get(name, 0) for name in balances} == balances


def fewest_by_brute_force(amounts):
    """Count the fewest payments by handing the first balance, whole, to each other in turn."""
    unsettled = [amount for amount in amounts if amount]
    if not unsettled:
        return 0
    first, *others = unsettled
    lengths = []
    for index in range(len(others)):
        after_payment = list(others)
        after_payment[index] += first
        lengths.append(1 + fewest_by_brute_force(after_payment))
    return min(lengths)


def test_three_payments_where_largest_first_makes_four():
    assert len(fewest_payments(zero_sum_balances([4, 3, -3, -2]))) == 3


@given(any_balances(most_players=8))
def test_a_plan_is_as_short_as_brute_force_finds(balances):
    assert_squares(fewest_payments(balances), balances)
    assert len(fewest_payments(balances)) == fewest_by_brute_force(list(balances.values()))


@given(any_balances(most_players=30))
def test_a_plan_squares_every_balance(balances):
    assert_squares(fewest_payments(balances), balances)


def test_fifteen_balances_are_exact_and_sixteen_say_they_may_not_be():
    # Five groups of three that each sum to zero: 1, 2, -3, then 10, 20, -30, and so on.
    amounts = [amount * 10**power for power in range(5) for amount in (1, 2, -3)]
    fifteen = zero_sum_balances(amounts)
    sixteen = zero_sum_balances([*amounts[:-1], 7])
    assert can_find_fewest(fifteen)
    assert len(fewest_payments(fifteen)) == 10
    assert not can_find_fewest(sixteen)


@given(any_balances(most_players=7), any_balances(most_players=7))
def test_an_adjusted_plan_squares_the_new_balances(old, new):
    adjusted = adjust_plan(fewest_payments(old), new)
    everyone_square = dict.fromkeys(old, 0)
    assert_squares(adjusted, everyone_square | new)


@given(any_balances(most_players=8), strategies.integers(1, 7))
def test_round_figures_sum_to_zero_and_move_nobody_by_a_whole_multiple(exact, round_to):
    rounded = round_balances(exact, round_to)
    assert sum(rounded.values()) == 0
    for name in exact:
        assert rounded[name] % round_to == 0
        assert abs(rounded[name] - exact[name]) < round_to


def test_of_equal_remainders_the_first_in_the_ring_is_rounded_up():
    assert round_balances({"Ben": -50, "Ana": 50}, 100) == {"Ben": 0, "Ana": 0}
    assert round_balances({"Ana": 50, "Ben": -50}, 100) == {"Ana": 100, "Ben": -100}
