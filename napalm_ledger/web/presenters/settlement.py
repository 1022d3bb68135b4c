"""A night's results, and who pays whom for it."""

from typing import NamedTuple

from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.models import Debt, Payment, Player
from napalm_ledger.engine import money
from napalm_ledger.engine.breakdown import Breakdown, break_down

from .handles import WayToPay, way_to_pay


class Account(NamedTuple):
    """How one player's night came about. The parts are in chips, and the rest in money."""

    player: Player
    parts: Breakdown
    won: int
    cash: int  # Paid for buy-ins, less taken for them.
    owed: int  # Before any payments.


class PlanLine(NamedTuple):
    debt: Debt
    unpaid: int
    way_to_pay: WayToPay | None
    accounts: list[Account]  # The payer's and the payee's, where the line is one night's.
    is_netted: bool = False


def accounts(book: Book) -> dict[str, Account]:
    """By name, from the biggest winner down."""
    table, chip_value = book.table, book.night.chip_value
    parts, owed = break_down(book.steps), table.owed(chip_value)
    found = [
        Account(book.players[n], parts[n], won, table.cash.get(n, 0) * chip_value, owed.get(n, 0))
        for n, won in table.money_won(chip_value).items()
    ]
    found.sort(key=lambda account: (-account.won, -account.parts.net, account.player.key))
    return {account.player.name: account for account in found}


def plan_line(debt: Debt, unpaid: int, by_name: dict[str, Account] | None = None) -> PlanLine:
    people = [by_name[p.name] for p in (debt.payer, debt.payee) if by_name and p.name in by_name]
    way = way_to_pay(debt.payee, unpaid, debt.currency) if unpaid else None
    return PlanLine(debt, unpaid, way, people)


def plan(book: Book, by_name: dict[str, Account]) -> list[PlanLine]:
    debts = book.night.debts.select_related("payer", "payee").with_unpaid()
    netted = set(Payment.objects.netted().filter(night=book.night).values_list("debt", flat=True))
    return [
        plan_line(debt, debt.unpaid, by_name)._replace(is_netted=debt.pk in netted)
        for debt in debts
        if debt.payer != debt.payee
    ]


def summary(book: Book, by_name: dict[str, Account], lines: list[PlanLine]) -> str:
    """Plain text for the group's chat."""
    night = book.night
    text = [f"Napalm: {night.label}", ""]
    for name, account in by_name.items():
        in_chips = f"{money.chips(account.parts.net, signed=True)} chips"
        in_money = money.formatted(account.won, night.currency, signed=True)
        text.append(f"{name} {in_money if night.chip_value else in_chips}")
    due = [line for line in lines if line.unpaid]
    if any(line.is_netted for line in lines):
        text += ["", "This night's debts are netted with other nights'."]
    elif not due:
        text += ["", "Nothing to settle."]
    return "\n".join([*text, "", to_settle(due)] if due else text)


def to_settle(lines: list[PlanLine]) -> str:
    text = ["To settle:"]
    for debt, unpaid, way, *_ in lines:
        how = f" ({way.link or way.label})" if way else ""
        text.append(f"{debt.payer} pays {debt.payee} {money.formatted(unpaid, debt.currency)}{how}")
    return "\n".join(text)
