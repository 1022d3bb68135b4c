"""What is left to pay for a night once payments are taken off, and who holds the bank by then."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .chips import Bank, find_bank
from .entries import Entry
from .settle import PlannedPayment, balances_of, round_balances
from .table import Table, subtract_amounts


class MadePayment(NamedTuple):
    """Money that has changed hands, or that counts as if it had."""

    payer: str
    payee: str
    amount: int
    leaver: str | None = None  # Whichever of the two made it on going home.


def unpaid_balances(
    table: Table, chip_value: int, round_to: int = 0, payments: Sequence[MadePayment] = ()
) -> dict[str, int]:
    """Work out what each player is still owed. A debtor's balance is negative.

    Going-home payments are exact, so they come off before rounding: whoever squared up stays
    square. All others were made on rounded figures, and come off after it.
    """
    on_going_home = [payment for payment in payments if payment.leaver]
    others = [payment for payment in payments if not payment.leaver]

    balances = _take_off(table.owed(chip_value), on_going_home)
    if round_to and not table.game:  # During a game, the pot keeps them from summing to zero.
        balances = round_balances(balances, round_to)
    return _take_off(balances, others)


def has_gone_home(table: Table, name: str, payments: Iterable[MadePayment]) -> bool:
    """Whether a player is unseated, and made or took a payment on leaving."""
    return name not in table.seated and any(payment.leaver == name for payment in payments)


def find_open_bank(
    entries: Iterable[Entry], table: Table, payments: Iterable[MadePayment]
) -> Bank | None:
    """Find the bank, unless its holder has gone home."""
    bank = find_bank(entries)
    if bank and has_gone_home(table, bank.holder, payments):
        return None
    return bank


def _take_off(balances: dict[str, int], payments: Iterable[MadePayment]) -> dict[str, int]:
    moves = [PlannedPayment(payment.payer, payment.payee, payment.amount) for payment in payments]
    return subtract_amounts(balances, balances_of(moves))
