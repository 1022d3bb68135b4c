"""A night's debts as people should pay them, with all else that each two owe each other counted."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property

from napalm_ledger.books.models import Debt, Payment, Player
from napalm_ledger.books.money import fingerprints
from napalm_ledger.books.money.forgiveness import ForgivenessConflict
from napalm_ledger.books.money.in_all import OwedBetween, find_pair
from napalm_ledger.books.money.owed import DebtState, OwedForNight, state_of_debt
from napalm_ledger.books.money.whole_payments import WholePayment, stored_payments, whole_payments

from .payment_links import WayToPay, way_to_pay

CLEARED_LABELS = {
    DebtState.PAID: "Paid",
    DebtState.PART_FORGIVEN: "Part forgiven",
    DebtState.FORGIVEN: "Forgiven",
}


@dataclass(frozen=True)
class DebtRow:
    """A debt, or if it is set off against debts that run the other way, what they all come to."""

    debt: Debt
    conflicts: list[ForgivenessConflict]
    pair: OwedBetween | None = None  # All that is unpaid between the two.
    paid_with: WholePayment | None = None  # Set if one tap cleared it along with other debts.
    is_set_off: bool = False
    set_off_earlier: Collection[Payment] = ()  # A cleared row leaves these to its explanation.

    @cached_property
    def _in_all(self) -> OwedBetween | WholePayment | None:
        return (self.paid_with or self.pair) if self.is_set_off else None

    @property
    def payer(self) -> Player:
        return (self._in_all or self.debt).payer

    @property
    def payee(self) -> Player:
        return (self._in_all or self.debt).payee

    @property
    def amount(self) -> int:
        """What is left to pay or, once nothing is, what it came to."""
        if self._in_all:
            return self._in_all.amount
        return self.debt.unpaid or sum(payment.amount for payment in self.payments_shown)

    @property
    def unpaid(self) -> int:
        return self.amount if self.debt.unpaid else 0

    @property
    def pair_to_pay(self) -> OwedBetween | None:
        """Set if its Mark paid button settles all between the two, and not just its debt."""
        return self.pair if self.is_set_off and self.debt.unpaid else None

    @property
    def payments_shown(self) -> list[Payment]:
        """The payments that the amount of a cleared row stands for."""
        if self.debt.unpaid:
            return []
        if self.paid_with and self.is_set_off:
            return self.paid_with.stored
        return [each for each in self.debt.payments_in_force if each not in self.set_off_earlier]

    @property
    def payments_to_take_back(self) -> list[Payment]:
        """What its Take back button reverses."""
        return self.paid_with.stored if self.paid_with else [self.debt.payments_in_force[-1]]

    @property
    def has_more_in_all(self) -> bool:
        """Whether other nights leave something between the two that the row does not show."""
        return bool(self.pair and self.pair.amount != self.unpaid)

    @property
    def is_paid(self) -> bool:
        return state_of_debt(self.debt) is DebtState.PAID

    @property
    def cleared_label(self) -> str:
        return CLEARED_LABELS.get(state_of_debt(self.debt), "")

    @property
    def way_to_pay(self) -> WayToPay | None:
        return way_to_pay(self.payee, self.unpaid, self.debt.currency) if self.unpaid else None

    @property
    def fingerprint_of_debt(self) -> str:
        return fingerprints.of_debts([self.debt])

    @property
    def fingerprint_of_pair(self) -> str:
        return fingerprints.of_debts(self.pair.totals if self.pair else [])


def rows_for_the_night_alone(owed: OwedForNight) -> list[DebtRow]:
    """Give each debt a row that tells nothing of other nights."""
    return [DebtRow(debt, owed.conflicts_in(debt)) for debt in owed.debts]


def rows_in_all(owed: OwedForNight, pairs: Sequence[OwedBetween]) -> list[DebtRow]:
    """Give each debt a row. A night's own and a combined one share it, if they are set off."""
    payments = [payment for debt in owed.debts for payment in debt.payments_in_force]
    wholes = whole_payments(payment for payment in payments if payment.batch)
    set_off = set(stored_payments(whole for whole in wholes if whole.runs_both_ways))
    of_several = [whole for whole in wholes if len(whole.stored) > 1]
    whole_by_stored = {payment: whole for whole in of_several for payment in whole.stored}

    def row_of(debt: Debt) -> DebtRow:
        pair = find_pair(pairs, debt.payer, debt.payee, debt.currency)
        if debt.unpaid:
            is_set_off = pair is not None and pair.counts_against(owed.unpaid)
            return DebtRow(debt, owed.conflicts_in(debt), pair, is_set_off=is_set_off)
        whole = whole_by_stored.get(debt.payments_in_force[-1])
        has_unpaid_row = pair and pair.theirs_among(owed.unpaid)
        is_set_off = whole is not None and whole.runs_both_ways
        return DebtRow(debt, [], None if has_unpaid_row else pair, whole, is_set_off, set_off)

    rows: dict[object, DebtRow] = {}
    for row in map(row_of, owed.debts):
        subject = (row.payer, row.payee, *row.payments_shown) if row.is_set_off else row.debt
        rows.setdefault(subject, row)
    return list(rows.values())
