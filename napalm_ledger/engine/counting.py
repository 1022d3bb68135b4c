"""Counting the chips: bringing the ledger's stacks to what is on the table."""

from collections.abc import Mapping

from .checks import require_each_once, require_joined
from .entries import Count, Entry, Transfer
from .refusal import Refusal
from .table import Step, Table, add_amounts, split_equally, subtract_amounts

# Up to this many chips may simply be under the sofa. More were won or lost by someone.
MOST_CHIPS_MISLAID = 5

_COUNT_TRANSFER_NOTE = "chip count"


def count_chips(table: Table, entry: Count) -> Step:
    """Change each counted net by what was found, and share out what is missing or extra."""
    _validate_count(table, entry)
    found = differences(table, entry.stacks)
    missing = -sum(found.values())
    shares = split_equally(missing, entry.difference_to)
    adjustments = add_amounts(found, shares)

    # A share is no chip on the table. A counted stack stays as it was counted, so that the next
    # count does not miss the same chip again.
    counted_shares = {name: share for name, share in shares.items() if name in entry.stacks}
    after = table._replace(
        nets=add_amounts(table.nets, adjustments),
        stray_chips=subtract_amounts(table.stray_chips, counted_shares),
        uncounted=table.uncounted.difference(entry.stacks),
    )
    return Step(entry, table, after, count_adjustments=adjustments)


def _validate_count(table: Table, entry: Count) -> None:
    if not entry.stacks:
        raise Refusal("A count needs the chips of one or more players.")
    if not entry.difference_to:
        raise Refusal("A count needs one or more players to make up any difference.")
    for name in (*entry.stacks, *entry.difference_to):
        require_joined(table, name)
    require_each_once(entry.difference_to, "those who make up the difference")


def is_from_a_count(entry: Entry) -> bool:
    """Whether this is one of the transfers as which versions up to 1.1.0 stored a count."""
    return isinstance(entry, Transfer) and entry.note == _COUNT_TRANSFER_NOTE


def differences(table: Table, counted: Mapping[str, int]) -> dict[str, int]:
    """The chips that each counted player holds, less their stack in the ledger."""
    return {name: count - table.stack(name) for name, count in counted.items()}


def players_without_chips(table: Table) -> list[str]:
    """Those who play without having bought in, so that what they win or lose is no chip."""
    players = [name for name in table.ring if name in table.seated or table.nets[name]]
    return [name for name in players if not table.has_stack(name)]


def can_be_counted(table: Table) -> bool:
    """Whether the chips on the table can tell how the night stands."""
    return bool(table.buyers) and not players_without_chips(table)


def stacks_below_zero(table: Table) -> dict[str, int]:
    """The chips that each player owes because their stack could not pay."""
    stacks = {name: table.stack(name) for name in table.ring if table.has_stack(name)}
    return {name: -stack for name, stack in stacks.items() if stack < 0}
