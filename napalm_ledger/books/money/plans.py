"""A night's plan of who pays whom."""

from collections import Counter
from collections.abc import Mapping, Sequence

from napalm_ledger.engine.chips import find_bank
from napalm_ledger.engine.settle import (
    PlannedPayment,
    adjust_plan,
    balances_of,
    fewest_payments,
    net_each_pair,
    plan_through_bank,
)

from ..journal.book import Book


def payments_in_force(book: Book) -> list[PlannedPayment]:
    """List the night's payments. Forgiving and combining count exactly as paying does."""
    rows = book.night.payments.in_force().values_list("payer__name", "payee__name", "amount")
    return [PlannedPayment(*row) for row in rows]


def unpaid_balances(book: Book, payments: Sequence[PlannedPayment] | None = None) -> dict[str, int]:
    """Work out what each player is still owed for the night. A debtor's balance is negative.

    `payments` stands in for the stored ones, in a preview.
    """
    if payments is None:
        payments = payments_in_force(book)
    balances = Counter(book.table.owed(book.night.chip_value, book.night.round_to))
    balances.subtract(balances_of(payments))
    return dict(balances)


def stored_plan(book: Book) -> list[PlannedPayment]:
    """List what is unpaid of the night's stored debts."""
    debts = book.night.debts.with_unpaid().select_related("payer", "payee")
    return [
        PlannedPayment(debt.payer.name, debt.payee.name, debt.unpaid)
        for debt in debts
        if debt.unpaid > 0
    ]


def is_square(book: Book) -> bool:
    """Whether paying what is left of the stored plan would square everyone."""
    return _squares(stored_plan(book), unpaid_balances(book))


def choose_plan(book: Book, old_plan: Sequence[PlannedPayment]) -> list[PlannedPayment]:
    """Choose the payments that square the night, changing the old plan as little as is sensible."""
    balances = unpaid_balances(book)
    if _squares(old_plan, balances):
        return net_each_pair(old_plan)
    bank = find_bank(book.entries)
    if bank:
        return plan_through_bank(balances, bank.holder)
    # People may have heard the old plan, so it gives way only to a better one.
    return min(adjust_plan(old_plan, balances), fewest_payments(balances), key=_effort)


def _effort(plan: Sequence[PlannedPayment]) -> tuple[int, int]:
    """Rank plans: by the number of payments, and then by the money that changes hands."""
    return len(plan), sum(payment.amount for payment in plan)


def _squares(plan: Sequence[PlannedPayment], balances: Mapping[str, int]) -> bool:
    return Counter(balances) == Counter(balances_of(plan))  # A missing name counts as zero.
