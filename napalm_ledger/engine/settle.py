"""Who pays whom. A balance is what a player is owed; a debtor's is negative."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

EXACT_UP_TO = 15


class PlannedPayment(NamedTuple):
    payer: str
    payee: str
    amount: int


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
    groups += _most_groups(rest) if can_find_fewest(rest) else [list(rest)]
    return [line for group in groups for line in _largest_first({n: balances[n] for n in group})]


def can_find_fewest(balances: Mapping[str, int]) -> bool:
    return sum(1 for balance in balances.values() if balance) <= EXACT_UP_TO


def balances_of(lines: Iterable[tuple[str, str, int]]) -> dict[str, int]:
    balances: Counter[str] = Counter()
    for payer, payee, amount in lines:
        balances[payer] -= amount
        balances[payee] += amount
    return dict(balances)


def combine_payments(lines: Iterable[tuple[str, str, int]]) -> list[PlannedPayment]:
    """The fewest payments that do what these do. Their order makes no difference to it."""
    return fewest_payments(dict(sorted(balances_of(lines).items())))


def plan_through_bank(balances: Mapping[str, int], bank: str) -> list[PlannedPayment]:
    """One payment between the bank and each other player, in either direction."""
    return [
        PlannedPayment(bank, name, balance) if balance > 0 else PlannedPayment(name, bank, -balance)
        for name, balance in balances.items()
        if balance and name != bank
    ]


def adjust_plan(
    plan: Sequence[PlannedPayment], balances: Mapping[str, int]
) -> list[PlannedPayment]:
    """Bend a plan to new balances, touching only the payments that the difference runs along."""
    difference = Counter(balances)
    difference.subtract(balances_of(plan))
    return net_each_pair([*plan, *fewest_payments(difference)])


def net_each_pair(lines: Iterable[tuple[str, str, int]]) -> list[PlannedPayment]:
    """At most one payment between any two people.

    >>> net_each_pair([("Ana", "Ben", 3), ("Ben", "Ana", 5)])
    [PlannedPayment(payer='Ben', payee='Ana', amount=2)]
    """
    amounts: Counter[tuple[str, str]] = Counter()
    for payer, payee, amount in lines:
        amounts[payer, payee] += amount
        amounts[payee, payer] -= amount
    return [PlannedPayment(*pair, amount) for pair, amount in amounts.items() if amount > 0]


def round_balances(balances: Mapping[str, int], step: int) -> dict[str, int]:
    """Round each down, and give the steps left over to the largest remainders, the first first.

    >>> round_balances({"Ana": 250, "Ben": -65, "Cy": -185}, 100)
    {'Ana': 300, 'Ben': -100, 'Cy': -200}
    """
    left_over = sum(balance % step for balance in balances.values()) // step
    raised = sorted(balances, key=lambda name: -(balances[name] % step))[:left_over]
    return {name: (owed // step + (name in raised)) * step for name, owed in balances.items()}


def _opposite_pairs(balances: Mapping[str, int]) -> list[list[str]]:
    """Two balances that cancel can always be a group of their own in some best plan."""
    waiting: dict[int, list[str]] = {}
    pairs = []
    for name, balance in balances.items():
        if waiting.get(-balance):
            pairs.append([waiting[-balance].pop(0), name])
        else:
            waiting.setdefault(balance, []).append(name)
    return pairs


def _most_groups(balances: Mapping[str, int]) -> list[list[str]]:
    """Find the longest chain of nested zero-sum subsets: its differences are the groups."""
    sums = [0]  # Indexed by subset, as a bit mask.
    for balance in balances.values():
        sums += [total + balance for total in sums]
    splits: dict[int, list[int]] = {0: []}
    for subset in range(1, len(sums)):
        if sums[subset] == 0:
            inside = (other for other in splits if other & subset == other)
            best = max(inside, key=lambda other: len(splits[other]))
            splits[subset] = [*splits[best], subset ^ best]
    return [
        [name for bit, name in enumerate(balances) if group >> bit & 1]
        for group in splits[len(sums) - 1]
    ]


def _largest_first(balances: dict[str, int]) -> list[PlannedPayment]:
    lines = []
    while any(balances.values()):
        payer = min(balances, key=balances.__getitem__)
        payee = max(balances, key=balances.__getitem__)
        amount = min(-balances[payer], balances[payee])
        balances[payer] += amount
        balances[payee] -= amount
        lines.append(PlannedPayment(payer, payee, amount))
    return lines
