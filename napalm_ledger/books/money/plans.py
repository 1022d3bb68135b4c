"""A night's plan of who pays whom."""

from collections import Counter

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
from ..models import Debt


def payments_made(book: Book) -> list[PlannedPayment]:
    """Forgiving and netting count exactly as paying does."""
    rows = book.night.payments.in_force().values_list("payer__name", "payee__name", "amount")
    return [PlannedPayment(payer, payee, amount) for payer, payee, amount in rows]


def balances(book: Book, made: list[PlannedPayment] | None = None) -> dict[str, int]:
    """What each player is still owed for the night, after the payments made so far."""
    owed = Counter(book.table.owed(book.night.chip_value, book.night.round_to))
    owed.subtract(balances_of(payments_made(book) if made is None else made))
    return dict(owed)


def is_square(book: Book) -> bool:
    """Whether paying what is left of the stored plan would square everyone."""
    return _squares(_unpaid_lines(book), balances(book))


def replan(book: Book) -> None:
    """Make the plan square the night. One that still does only loses lines that cancel out."""
    owed, unpaid = balances(book), _unpaid_lines(book)
    if _squares(unpaid, owed):
        plan = net_each_pair(unpaid)
    elif bank := find_bank(book.entries):
        plan = plan_through_bank(owed, bank.holder)
    else:
        # People may have been told the old plan, so it only gives way to a better one.
        plan = min(adjust_plan(unpaid, owed), fewest_payments(owed), key=_effort)
    if sorted(plan) != sorted(unpaid):
        _store(book, plan)


def _effort(plan: list[PlannedPayment]) -> tuple[int, int]:
    return len(plan), sum(payment.amount for payment in plan)


def _store(book: Book, plan: list[PlannedPayment]) -> None:
    """A line keeps what has been paid on it, and is deleted only if that is nothing."""
    night = book.night
    wanted = {(payer, payee): amount for payer, payee, amount in plan}
    for debt in night.debts.select_related("payer", "payee").with_unpaid():
        debt.amount += wanted.pop((debt.payer.name, debt.payee.name), 0) - debt.unpaid
        if debt.amount:
            debt.save(update_fields=["amount"])
        else:
            debt.delete()
    Debt.objects.bulk_create(
        Debt(
            night=night,
            payer=book.players[payer],
            payee=book.players[payee],
            amount=amount,
            currency=night.currency,
        )
        for (payer, payee), amount in wanted.items()
    )


def _squares(unpaid: list[PlannedPayment], owed: dict[str, int]) -> bool:
    return Counter(owed) == Counter(balances_of(unpaid))  # A missing name counts as zero.


def _unpaid_lines(book: Book) -> list[PlannedPayment]:
    debts = book.night.debts.with_unpaid().filter(unpaid__gt=0)
    rows = debts.values_list("payer__name", "payee__name", "unpaid")
    return [PlannedPayment(*row) for row in rows]
