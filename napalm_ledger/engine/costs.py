"""Shared costs, such as pizza. They change what is owed, and never a net."""

from .checks import require_joined
from .entries import SharedCost
from .refusal import Refusal
from .table import Step, Table, add_counts


def shared_cost(table: Table, entry: SharedCost) -> Step:
    for name in (entry.paid_by, *entry.among):
        require_joined(table, name)
        if entry.among.count(name) > 1:
            raise Refusal(f"{name} is named twice among those who share it.")
    if not entry.among:
        raise Refusal("A shared cost needs one or more people to share it.")
    if entry.amount < 1:
        raise Refusal("A shared cost must be above zero.")
    return Step(entry, table, table._replace(costs=add_counts(table.costs, cost_balances(entry))))


def split_cost(cost: SharedCost) -> dict[str, int]:
    """The odd units go one each to the sharers, in the order they are listed.

    >>> split_cost(SharedCost("Ana", 1000, ("Cy", "Ana", "Ben")))
    {'Cy': 334, 'Ana': 333, 'Ben': 333}
    """
    each, odd = divmod(cost.amount, len(cost.among))
    return {name: each + (at < odd) for at, name in enumerate(cost.among)}


def cost_balances(cost: SharedCost) -> dict[str, int]:
    return add_counts({cost.paid_by: cost.amount}, split_cost(cost), -1)
