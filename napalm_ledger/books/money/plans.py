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
from .owed import OwedForNight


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
    return _squares(stored_plan(book), OwedForNight(book).own_balances)


def choose_plan(book: Book, old_plan: Sequence[PlannedPayment]) -> list[PlannedPayment]:
    """Choose the payments that square the night, changing the old plan as little as is sensible."""
    owed = OwedForNight(book)
    balances = owed.own_balances
    if not owed.bank and _passes_through_the_bank(old_plan, book):
        return fewest_payments(balances)  # Its holder has gone home.
    if _squares(old_plan, balances):
        return net_each_pair(old_plan)
    if owed.bank:
        return plan_through_bank(balances, owed.bank.holder)
    # People may have heard the old plan, so it gives way only to a better one.
    return min(adjust_plan(old_plan, balances), fewest_payments(balances), key=_effort)


def _passes_through_the_bank(plan: Sequence[PlannedPayment], book: Book) -> bool:
    """Whether whoever took the night's cash both pays and is paid in a plan."""
    bank = find_bank(book.entries)
    payers = {payment.payer for payment in plan}
    payees = {payment.payee for payment in plan}
    return bank is not None and bank.holder in payers & payees


def _effort(plan: Sequence[PlannedPayment]) -> tuple[int, int]:
    """Rank plans: by the number of payments, and then by the money that changes hands."""
    return len(plan), sum(payment.amount for payment in plan)


def _squares(plan: Sequence[PlannedPayment], balances: Mapping[str, int]) -> bool:
    return Counter(balances) == Counter(balances_of(plan))  # A missing name counts as zero.
