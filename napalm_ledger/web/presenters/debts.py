"""What is unpaid across nights, a currency at a time."""

from collections import defaultdict
from typing import NamedTuple

from napalm_ledger.books.models import Debt, Player
from napalm_ledger.engine.settle import PlannedPayment, balances_of, is_exact, netted


class Due(NamedTuple):
    pk: int
    currency: str
    payer: int
    payee: int
    unpaid: int


class Outstanding(NamedTuple):
    currency: str
    lines: int
    balances: list[tuple[str, int, int]]  # A name, a balance, and its size.
    netted: list[PlannedPayment]
    is_fewest: bool


def due_lines() -> list[Due]:
    """Newest first."""
    return [Due(*row) for row in Debt.objects.due().order_by("-pk").values_list(*Due._fields)]


def outstanding(due: list[Due]) -> list[Outstanding]:
    names = dict(Player.objects.values_list("pk", "name"))
    by_currency: defaultdict[str, list[PlannedPayment]] = defaultdict(list)
    for _, currency, payer, payee, unpaid in due:
        by_currency[currency].append(PlannedPayment(names[payer], names[payee], unpaid))
    found = []
    for currency, lines in by_currency.items():
        balances = balances_of(lines)
        ranked = sorted(((n, b, abs(b)) for n, b in balances.items() if b), key=lambda row: -row[1])
        found.append(Outstanding(currency, len(lines), ranked, netted(lines), is_exact(balances)))
    return found
