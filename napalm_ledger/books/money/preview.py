"""What a change to a night would come to for each player, before it is saved."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from napalm_ledger.engine.settle import PlannedPayment

from ..journal.book import Book
from . import forgiveness, plans, substitution


class Difference(NamedTuple):
    """How much more of each a player would have."""

    name: str
    net: int
    net_after: int
    tokens: int
    carried_tokens: int
    stack: int
    result: int  # This and the rest are money.
    cash: int
    costs: int
    balance_before: int
    balance_after: int

    @property
    def gain(self) -> int:
        return self.balance_after - self.balance_before

    @property
    def is_any(self) -> bool:
        chips = self.net or self.tokens or self.carried_tokens or self.stack
        return bool(chips or self.result or self.cash or self.gain)


@dataclass(frozen=True)
class Preview:
    before: Book
    after: Book  # With the entries, or the night's details, as they would be.

    @cached_property
    def differences(self) -> list[Difference]:
        old, new = (_figures(book) for book in (self.before, self.after))
        was, will_be = self._balances
        everyone = [
            Difference(
                name=name,
                net_after=new["net"].get(name, 0),
                balance_before=was.get(name, 0),
                balance_after=will_be.get(name, 0),
                **{what: new[what].get(name, 0) - old[what].get(name, 0) for what in old},
            )
            for name in {**old["result"], **new["result"], **was, **will_be}
        ]
        return [difference for difference in everyone if difference.is_any]

    @property
    def changes_a_carry(self) -> bool:
        old, new = (
            [g.carried for g in b.table.finished if g.carried] for b in (self.before, self.after)
        )
        return bool(old) and old != new[: len(old)]

    @cached_property
    def backfires(self) -> list[forgiveness.ForgivenessConflict]:
        """Only those that this change brings about, or alters."""
        was, will_be = self._balances
        known = forgiveness.find_conflicts(self.before, was)
        found = forgiveness.find_conflicts(self.after, will_be, self._exchanged)
        return [backfire for backfire in found if backfire not in known]

    @cached_property
    def _exchanged(self) -> dict[str, str]:
        return substitution.exchanged(self.before, self.after)

    @cached_property
    def _balances(self) -> tuple[dict[str, int], dict[str, int]]:
        made, names = plans.payments_made(self.before), self._exchanged
        moved = [
            PlannedPayment(names.get(payer, payer), names.get(payee, payee), amount)
            for payer, payee, amount in made
        ]
        return plans.balances(self.before, made), plans.balances(self.after, moved)


def _figures(book: Book) -> dict[str, dict[str, int]]:
    table, chip_value = book.table, book.night.chip_value
    carried = [game.carried for game in table.finished]
    return {
        "net": dict(table.nets),
        "tokens": {name: table.tokens(name) for name in table.ring},
        "carried_tokens": {
            name: sum(parts[name].tokens for parts in carried if name in parts)
            for name in table.ring
        },
        "stack": dict(table.bought),
        "result": table.money_won(chip_value),
        "cash": {name: chips * chip_value for name, chips in table.cash.items()},
        "costs": dict(table.costs),
    }
