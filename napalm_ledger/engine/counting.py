"""Comparing counted chips with the ledger's stacks."""

from collections.abc import Mapping

from . import limits
from .entries import Entry, Transfer
from .money import format_chips
from .refusal import Refusal
from .settle import fewest_payments
from .table import Table

NOTE = "chip count"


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
