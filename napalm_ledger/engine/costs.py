"""Shared costs, such as pizza. They change what is owed, and never a net."""

from .checks import require_each_once, require_joined
from .entries import SharedCost
from .refusal import Refusal
from .table import Step, Table, add_amounts, split_equally, subtract_amounts


def shared_cost(table: Table, entry: SharedCost) -> Step:
    """Credit a cost to whoever paid it, and charge each sharer their share."""
    for name in (entry.paid_by, *entry.among):
        require_joined(table, name)
    require_each_once(entry.among, "those who share it")
    if not entry.among:
        raise Refusal("A shared cost needs one or more people to share it.")
    if entry.amount < 1:
        raise Refusal("A shared cost must be above zero.")
    costs = add_amounts(table.costs, cost_balances(entry))
    return Step(entry, table, table._replace(costs=costs))


def cost_balances(cost: SharedCost) -> dict[str, int]:
    """What each player is owed for one cost: what they paid, less their share."""
    return subtract_amounts({cost.paid_by: cost.amount}, split_equally(cost.amount, cost.among))
