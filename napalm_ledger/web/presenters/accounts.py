"""How each player's night came about."""

from typing import NamedTuple

from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.models import Player
from napalm_ledger.engine import costs, money
from napalm_ledger.engine.breakdown import Breakdown, break_down
from napalm_ledger.engine.entries import SharedCost


class Account(NamedTuple):
    """The parts are in chips, and the rest in money."""

    player: Player
    parts: Breakdown
    won: int
    cash: int  # Paid for buy-ins, less taken for them.
    costs: list[tuple[str, int]]  # What for, and what they paid less their share.
    rounding: int
    owed: int  # Before any payments.

    @property
    def by_part(self) -> dict[str, int]:
        parts = self.parts
        return {
            "Antes": parts.antes,
            "Side payments": parts.side_payments,
            "Pots": parts.pots,
            "Transfers": parts.transfers,
            "Chip counts": parts.counts,
        }

    def in_words(self, currency: str) -> list[str]:
        """`$20.00 in`, `won $12.40`, `pizza −$3.00`"""

        def size(amount: int) -> str:
            return money.format_money(abs(amount), currency)

        parts = [f"{size(self.cash)} in"] if self.cash > 0 else []
        parts += [f"took {size(self.cash)} in cash"] if self.cash < 0 else []
        parts += [f"{'won' if self.won > 0 else 'lost'} {size(self.won)}"] if self.won else []
        extras = [(what[:1].lower() + what[1:], amount) for what, amount in self.costs]
        for what, amount in [*extras, ("rounded", self.rounding)]:
            parts += (
                [f"{what} {money.format_money(amount, currency, signed=True)}"] if amount else []
            )
        return parts or ["broke even"]


def accounts(book: Book) -> dict[str, Account]:
    """By name, from the biggest winner down."""
    table, night = book.table, book.night
    parts, exact = break_down(book.steps), table.owed(night.chip_value)
    owed = table.owed(night.chip_value, night.round_to)
    shared = [
        (entry.what or "Shared cost", costs.cost_balances(entry))
        for entry in book.entries
        if isinstance(entry, SharedCost)
    ]
    found = [
        Account(
            player=book.players[name],
            parts=parts[name],
            won=won,
            cash=table.cash.get(name, 0) * night.chip_value,
            costs=[(what, each[name]) for what, each in shared if name in each],
            rounding=owed.get(name, 0) - exact.get(name, 0),
            owed=owed.get(name, 0),
        )
        for name, won in table.money_won(night.chip_value).items()
    ]
    found.sort(key=lambda account: (-account.won, -account.parts.net, account.player.sort_key))
    return {account.player.name: account for account in found}
