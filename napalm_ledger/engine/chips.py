"""Chips that change hands outside the play: buy-ins and transfers."""

from collections.abc import Iterable
from typing import NamedTuple

from .checks import require_joined
from .entries import BuyIn, Entry, Transfer
from .refusal import Refusal
from .table import Step, Table, add_counts


def buy_in(table: Table, entry: BuyIn) -> Step:
    for name in (entry.player, entry.paid_to, entry.seller):
        if name is not None:
            require_joined(table, name)
    if entry.seller == entry.player:
        raise Refusal(f"{entry.player} cannot buy chips from their own stack.")
    _require_chips(entry.chips)
    bought, cash = add_counts(table.bought, {entry.player: entry.chips}), table.cash
    if entry.seller is not None:
        bought = add_counts(bought, {entry.seller: -entry.chips})
    if entry.paid_to is not None:
        # Two steps, since whoever holds the bank may pay their own cash into it.
        cash = add_counts(
            add_counts(cash, {entry.player: entry.chips}), {entry.paid_to: -entry.chips}
        )
    return Step(entry, table, table._replace(bought=bought, cash=cash))


def transfer(table: Table, entry: Transfer) -> Step:
    require_joined(table, entry.payer)
    require_joined(table, entry.payee)
    if entry.payer == entry.payee:
        raise Refusal("A transfer needs two different players.")
    _require_chips(entry.chips)
    nets = add_counts(table.nets, {entry.payer: -entry.chips, entry.payee: entry.chips})
    return Step(entry, table, table._replace(nets=nets))


def _require_chips(chips: int) -> None:
    if chips < 1:
        raise Refusal(f"The number of chips must be 1 or more, not {chips}.")


class Bank(NamedTuple):
    holder: str
    chips: int  # Sold from the box for cash.


def find_bank(entries: Iterable[Entry]) -> Bank | None:
    """There is one when two or more paid cash for chips from the box, all to one player."""
    sales = [e for e in entries if isinstance(e, BuyIn) and e.paid_to and not e.seller]
    takers = {sale.paid_to for sale in sales if sale.paid_to}
    if len(takers) != 1 or len({sale.player for sale in sales}) < 2:
        return None
    return Bank(takers.pop(), sum(sale.chips for sale in sales))
