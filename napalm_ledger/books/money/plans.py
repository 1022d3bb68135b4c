"""A night's plan of who pays whom."""

from collections import Counter
from uuid import uuid4

from django.utils import timezone

from napalm_ledger.engine.settle import PlannedPayment, adjust, balances_of, settle
from napalm_ledger.engine.table import plus

from ..journal.book import Book
from ..models import Debt, Night, Payment


def balances(book: Book) -> dict[str, int]:
    """What each player is still owed for the night, after the payments made so far."""
    owed = Counter(book.table.owed(book.night.chip_value))
    payments = Payment.objects.standing().filter(night=book.night)
    made = payments.values_list("payer__name", "payee__name", "amount")
    owed.subtract(balances_of(made))
    return dict(owed)


def is_square(book: Book) -> bool:
    """Whether paying what is left of the stored plan would square everyone."""
    return _squares(_unpaid_lines(book), balances(book))


def replan(book: Book) -> None:
    """Make the plan square the night. A plan that still does is left exactly as it is."""
    night, owed, unpaid = book.night, balances(book), _unpaid_lines(book)
    if _squares(unpaid, owed):
        return
    if _trim_forgiveness(book.night, owed, balances_of(unpaid)):
        owed, unpaid = balances(book), _unpaid_lines(book)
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


def _squares(unpaid: list[PlannedPayment], owed: dict[str, int]) -> bool:
    return Counter(owed) == Counter(balances_of(unpaid))  # A missing name counts as zero.


def _trim_forgiveness(night: Night, owed: dict[str, int], planned: dict[str, int]) -> bool:
    """Forgiving moves no money, so a correction must not have anyone pay it back."""
    owed, trimmed = dict(owed), False
    for gift in night.payments.standing().filter(kind=Payment.Kind.FORGIVEN).order_by("-pk"):
        debtor, forgiver = gift.payer.name, gift.payee.name
        now_owed = owed.get(debtor, 0) - max(planned.get(debtor, 0), 0)
        now_owing = min(planned.get(forgiver, 0), 0) - owed.get(forgiver, 0)
        if (excess := min(gift.amount, max(now_owed, now_owing))) > 0:
            owed = plus(owed, {debtor: -excess, forgiver: excess})
            Payment.objects.filter(pk=gift.pk).update(taken_back_at=timezone.now())
            if rest := gift.amount - excess:
                gift.pk, gift.uuid, gift.amount = None, uuid4(), rest
                gift.save()
            trimmed = True
    return trimmed


def _unpaid_lines(book: Book) -> list[PlannedPayment]:
    debts = book.night.debts.with_unpaid().filter(unpaid__gt=0)
    return [
        PlannedPayment(*row) for row in debts.values_list("payer__name", "payee__name", "unpaid")
    ]
