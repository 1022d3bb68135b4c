"""A night's plan of who pays whom."""

from collections import Counter

from napalm_ledger.engine.settle import Line, adjust, balances_of, settle

from .book import Book
from .models import Debt, Payment


def balances(book: Book) -> dict[str, int]:
    """What each player is still owed for the night, after the payments made so far."""
    owed = Counter(book.table.owed(book.night.chip_value))
    payments = Payment.objects.standing().filter(night=book.night)
    made = payments.values_list("payer__name", "payee__name", "amount")
    owed.subtract(balances_of(made))
    return dict(owed)


def is_square(book: Book) -> bool:
    """Whether paying what is left of the stored plan would square everyone."""
    return Counter(balances(book)) == Counter(balances_of(_unpaid_lines(book)))


def replan(book: Book) -> None:
    """Make the plan square the night. A plan that still does is left exactly as it is."""
    night, owed, unpaid = book.night, balances(book), _unpaid_lines(book)
    if Counter(owed) == Counter(balances_of(unpaid)):
        return
    debts = list(night.debts.select_related("payer", "payee").with_unpaid())
    plan = adjust(unpaid, owed) if debts else settle(owed)
    if debts and all(debt.unpaid == debt.amount for debt in debts):
        # Nobody has acted on the old plan, so a simpler one may take its place.
        plan = min(plan, settle(owed), key=lambda p: (len(p), sum(line.amount for line in p)))
    wanted = {(payer, payee): amount for payer, payee, amount in plan}
    for debt in debts:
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


def _unpaid_lines(book: Book) -> list[Line]:
    debts = book.night.debts.with_unpaid().filter(unpaid__gt=0)
    return [Line(*row) for row in debts.values_list("payer__name", "payee__name", "unpaid")]
