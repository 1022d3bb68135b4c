"""Counting the chips: bringing the ledger's stacks to what is on the table."""

from collections.abc import Mapping

from . import limits
from .checks import require_each_once, require_joined
from .entries import Count, Entry, Transfer
from .money import format_chips
from .refusal import Refusal
from .settle import fewest_payments
from .table import Step, Table, add_amounts, split_equally, subtract_amounts

NOTE = "chip count"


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
    return isinstance(entry, Transfer) and entry.note == NOTE


def differences(table: Table, counted: Mapping[str, int]) -> dict[str, int]:
    """The chips that each counted player holds, less their stack in the ledger."""
    return {name: count - table.stack(name) for name, count in counted.items()}


def transfers_to_match(table: Table, counted: Mapping[str, int]) -> list[Transfer]:
    """The fewest transfers that bring the ledger's stacks to what was counted.

    A player who was not counted is taken to hold what the ledger says.
    """
    gaps = differences(table, counted)
    if surplus := sum(gaps.values()):
        side = "over" if surplus > 0 else "short"
        raise Refusal(f"The count does not add up: it is {format_chips(abs(surplus))} {side}.")
    if any(abs(gap) > limits.CHIPS for gap in gaps.values()):
        raise Refusal(f"A count can differ from the ledger by at most {limits.CHIPS:,} chips.")
    return [
        Transfer(payment.payer, payment.payee, payment.amount, NOTE)
        for payment in fewest_payments(gaps)
    ]
