"""What must always hold. `verify` runs these, and so do the property tests after every step.

Each function says, in words, where its rule is broken.
"""

from collections import Counter
from collections.abc import Callable, Iterator

from django.db.models import F, Q

from napalm_ledger.engine.breakdown import break_down

from .journal.book import Book
from .models import Debt, Payment
from .money import plans
from .statistics import totals


def nets_and_the_pot_sum_to_zero(book: Book) -> Iterator[str]:
    for number, step in enumerate(book.steps, 1):
        if sum(step.after.nets.values()) + step.after.pot:
            yield f"after entry {number}, the nets and the pot do not sum to zero."


def each_net_is_the_sum_of_its_parts(book: Book) -> Iterator[str]:
    parts = break_down(book.steps)
    for name, net in book.table.nets.items():
        if parts[name].net != net:
            yield f"{name}'s antes, side payments, pots and transfers do not add up to their net."


def it_is_listed_as_its_journal_stands(book: Book) -> Iterator[str]:
    if book.night.closed != book.table.closed:
        state = "closed" if book.night.closed else "open"
        yield f"it is listed as {state}, and the journal disagrees."


def its_totals_follow_from_its_journal(book: Book) -> Iterator[str]:
    for kind in totals.wrong_totals(book):
        yield f"its stored {kind} differ from the journal."


def its_plan_and_payments_square_it(book: Book) -> Iterator[str]:
    if book.table.closed and not plans.is_square(book):
        yield "its plan and payments do not square it."


def its_money_is_in_its_currency(book: Book) -> Iterator[str]:
    night = book.night
    for noun, owings in (("line", night.debts.all()), ("payment", night.payments.in_force())):
        for owing in owings.exclude(currency=night.currency):
            yield f"{noun} {owing.uuid} is in {owing.currency}, not {night.currency}."


def each_payment_matches_its_line() -> Iterator[str]:
    alike = Q(payer=F("debt__payer"), payee=F("debt__payee"), currency=F("debt__currency"))
    for payment in Payment.objects.in_force().exclude(debt=None).exclude(alike):
        yield f"Payment {payment.uuid} has other players or another currency than its line."


def no_line_is_overpaid() -> Iterator[str]:
    for debt in Debt.objects.with_unpaid().filter(unpaid__lt=0):
        yield f"Line {debt.uuid} has been paid more than it asks."


def each_netting_owes_what_went_into_it() -> Iterator[str]:
    left: Counter[tuple[object, ...]] = Counter()
    for sign, owings in ((1, Payment.objects.netted()), (-1, Debt.objects.exclude(netting=None))):
        for owing in owings:
            left[owing.netting, owing.currency, owing.payer_id] -= sign * owing.amount
            left[owing.netting, owing.currency, owing.payee_id] += sign * owing.amount
    for netting in dict.fromkeys(key[0] for key, gap in left.items() if gap):
        yield f"The lines of netting {netting} do not add up to the debts that went into it."


OF_EACH_NIGHT: list[Callable[[Book], Iterator[str]]] = [
    nets_and_the_pot_sum_to_zero,
    each_net_is_the_sum_of_its_parts,
    it_is_listed_as_its_journal_stands,
    its_totals_follow_from_its_journal,
    its_plan_and_payments_square_it,
    its_money_is_in_its_currency,
]
ACROSS_NIGHTS: list[Callable[[], Iterator[str]]] = [
    each_payment_matches_its_line,
    no_line_is_overpaid,
    each_netting_owes_what_went_into_it,
]


def broken_in(book: Book) -> list[str]:
    return [fault for invariant in OF_EACH_NIGHT for fault in invariant(book)]


def broken_across_nights() -> list[str]:
    return [fault for invariant in ACROSS_NIGHTS for fault in invariant()]
