"""Who pays whom. A balance is what a player is owed; a debtor's is negative."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

# The search for the fewest payments tries every subset, so it doubles with each balance.
MOST_BALANCES_TO_SEARCH = 15


class PlannedPayment(NamedTuple):
    """Who pays whom how much, with the players given by name."""

    payer: str
    payee: str
    amount: int


class SidePayment(NamedTuple):
    """What one loser of a showdown pays one winner. It never touches the pot."""

    payer: str
    payee: str
    chips: int


def fewest_payments(balances: Mapping[str, int]) -> list[PlannedPayment]:
    """Payments that square every balance: the fewest possible, where `can_find_fewest`.

    A group of n whose balances sum to zero needs n - 1 payments, so the fewest payments
    come from splitting everyone into the most such groups.

    >>> fewest_payments({"Ana": 5, "Ben": -5})
    [PlannedPayment(payer='Ben', payee='Ana', amount=5)]
    """
    if sum(balances.values()):
        raise ValueError("Balances must sum to zero.")
    unsettled = {name: balance for name, balance in balances.items() if balance}
    groups = _opposite_pairs(unsettled)
    paired = {name for pair in groups for name in pair}
    rest = {name: balance for name, balance in unsettled.items() if name not in paired}
    if can_find_fewest(rest):
        groups += _most_zero_sum_groups(rest)
    else:
        groups.append(list(rest))

    payments = []
    for group in groups:
        payments += _settle_largest_first({name: balances[name] for name in group})
    return payments


def can_find_fewest(balances: Mapping[str, int]) -> bool:
    """Whether there are few enough balances for `fewest_payments` to be sure of the fewest."""
    unsettled = [balance for balance in balances.values() if balance]
    return len(unsettled) <= MOST_BALANCES_TO_SEARCH


def balances_of(payments: Iterable[PlannedPayment | SidePayment]) -> dict[str, int]:
    """What each player gets from these payments, less what they pay."""
    balances: Counter[str] = Counter()
    for payer, payee, amount in payments:
        balances[payer] -= amount
        balances[payee] += amount
    return dict(balances)


def combine_payments(payments: Iterable[PlannedPayment]) -> list[PlannedPayment]:
    """Replace payments with the fewest that have the same effect.

    Names are sorted, so that the order of the payments makes no difference to the result.
    """
    balances = balances_of(payments)
    return fewest_payments({name: balances[name] for name in sorted(balances)})


def plan_through_bank(balances: Mapping[str, int], bank: str) -> list[PlannedPayment]:
    """One payment between the bank and each other player, in either direction."""
    payments = []
    for name, balance in balances.items():
        if name == bank:
            continue
        if balance > 0:
            payments.append(PlannedPayment(payer=bank, payee=name, amount=balance))
        elif balance < 0:
            payments.append(PlannedPayment(payer=name, payee=bank, amount=-balance))
    return payments


def adjust_plan(
    plan: Sequence[PlannedPayment], balances: Mapping[str, int]
) -> list[PlannedPayment]:
    """Make a plan square new balances, changing only the payments that the difference affects."""
    difference = Counter(balances)
    difference.subtract(balances_of(plan))
    return net_each_pair([*plan, *fewest_payments(difference)])


def net_each_pair(payments: Iterable[PlannedPayment]) -> list[PlannedPayment]:
    """Offset payments between the same two people, leaving at most one for each pair.

    >>> net_each_pair([PlannedPayment("Ana", "Ben", 3), PlannedPayment("Ben", "Ana", 5)])
    [PlannedPayment(payer='Ben', payee='Ana', amount=2)]
    """
    amounts: Counter[tuple[str, str]] = Counter()
    for payer, payee, amount in payments:
        amounts[payer, payee] += amount
        amounts[payee, payer] -= amount
    return [
        PlannedPayment(payer, payee, amount)
        for (payer, payee), amount in amounts.items()
        if amount > 0
    ]


def round_balances(balances: Mapping[str, int], round_to: int) -> dict[str, int]:
    """Round balances to multiples of `round_to`, so that they still sum to zero.

    Each is rounded down. Then those with the largest remainders are rounded up instead, until
    nothing is left over. Of equal remainders, the first listed goes up first.

    >>> round_balances({"Ana": 250, "Ben": -65, "Cy": -185}, 100)
    {'Ana': 300, 'Ben': -100, 'Cy': -200}
    """
    remainders = {name: balance % round_to for name, balance in balances.items()}
    rounded = {name: balance - remainders[name] for name, balance in balances.items()}
    how_many_go_up = sum(remainders.values()) // round_to
    largest_first = sorted(remainders, key=lambda name: remainders[name], reverse=True)
    for name in largest_first[:how_many_go_up]:
        rounded[name] += round_to
    return rounded


def _opposite_pairs(balances: Mapping[str, int]) -> list[list[str]]:
    """Pair off players whose balances cancel, which shortens the search for groups.

    Nothing is lost: such a pair is always a group of its own in some best plan.
    """
    unpaired_by_balance: defaultdict[int, list[str]] = defaultdict(list)
    pairs = []
    for name, balance in balances.items():
        if opposites := unpaired_by_balance[-balance]:
            pairs.append([opposites.pop(0), name])
        else:
            unpaired_by_balance[balance].append(name)
    return pairs


def _most_zero_sum_groups(balances: Mapping[str, int]) -> list[list[str]]:
    """Split the players into as many groups as possible whose balances each sum to zero.

    A subset of the players is a bit mask, in which bit i stands for the i-th player.
    """
    # Each player doubles the list: every subset so far, and then each of them with that player.
    sum_by_subset = [0]
    for balance in balances.values():
        sum_by_subset += [total + balance for total in sum_by_subset]
    everyone = len(sum_by_subset) - 1

    # The best split of a zero-sum subset is the best split of a smaller one inside it, with
    # the remaining players as one more group. Smaller subsets have lower masks, so come first.
    best_split: dict[int, list[int]] = {0: []}
    for subset in range(1, everyone + 1):
        if sum_by_subset[subset] == 0:
            inside = (other for other in best_split if other & subset == other)
            best_inside = max(inside, key=lambda other: len(best_split[other]))
            remaining = subset ^ best_inside
            best_split[subset] = [*best_split[best_inside], remaining]

    return [_players_in_subset(group, balances) for group in best_split[everyone]]


def _players_in_subset(subset: int, names: Iterable[str]) -> list[str]:
    return [name for bit, name in enumerate(names) if subset & (1 << bit)]


def _settle_largest_first(balances: Mapping[str, int]) -> list[PlannedPayment]:
    """Have whoever owes most pay whoever is owed most, until everyone is square."""
    remaining = dict(balances)
    payments = []
    while any(remaining.values()):
        payer = min(remaining, key=lambda name: remaining[name])
        payee = max(remaining, key=lambda name: remaining[name])
        amount = min(-remaining[payer], remaining[payee])
        remaining[payer] += amount
        remaining[payee] -= amount
        payments.append(PlannedPayment(payer, payee, amount))
    return payments
