"""Shared costs, such as pizza. They change what is owed, and never a net."""

from .checks import require_joined
from .entries import SharedCost
from .refusal import Refusal
from .table import Step, Table, add_amounts, subtract_amounts


def shared_cost(table: Table, entry: SharedCost) -> Step:
    """Credit a cost to whoever paid it, and charge each sharer their share."""
    for name in (entry.paid_by, *entry.among):
        require_joined(table, name)
        if entry.among.count(name) > 1:
            raise Refusal(f"{name} is named twice among those who share it.")
    if not entry.among:
        raise Refusal("A shared cost needs one or more people to share it.")
    if entry.amount < 1:
        raise Refusal("A shared cost must be above zero.")
    costs = add_amounts(table.costs, cost_balances(entry))
    return Step(entry, table, table._replace(costs=costs))


def split_cost(cost: SharedCost) -> dict[str, int]:
    """Split a cost equally. The odd units go one each to the sharers, in the order listed.

    >>> split_cost(SharedCost("Ana", 1000, ("Cy", "Ana", "Ben")))
    {'Cy': 334, 'Ana': 333, 'Ben': 333}
    """
    share, odd_units = divmod(cost.amount, len(cost.among))
    shares = dict.fromkeys(cost.among, share)
    for name in cost.among[:odd_units]:
        shares[name] += 1
    return shares


def cost_balances(cost: SharedCost) -> dict[str, int]:
    """What each player is owed for one cost: what they paid, less their share."""
    return subtract_amounts({cost.paid_by: cost.amount}, split_cost(cost))
