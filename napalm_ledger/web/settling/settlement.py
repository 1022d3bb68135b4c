"""What the settle page shows of a closed night."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q

from napalm_ledger.books.journal.book import fingerprint
from napalm_ledger.books.models import Payment
from napalm_ledger.books.money import fingerprints
from napalm_ledger.books.money.explanations import Explainers
from napalm_ledger.books.money.in_all import OwedBetween, Position, position_of
from napalm_ledger.books.money.owed import OwedForNight
from napalm_ledger.books.money.whole_payments import (
    WholePayment,
    made_on_the_night,
    set_off_among,
    stored_payments,
    whole_payments,
)
from napalm_ledger.engine.currencies import digits
from napalm_ledger.engine.entries import SharedCost
from napalm_ledger.engine.settle import can_find_fewest
from napalm_ledger.web.shared.accounts import Account, accounts

from .combining import Combining
from .debt_rows import DebtRow, rows_for_the_night_alone, rows_in_all
from .handovers import Handover, Section, group_into_handovers


class BankSummary(NamedTuple):
    holder: str
    holds: int
    collects: int
    pays_out: int

    @property
    def keeps(self) -> int:
        return self.holds + self.collects - self.pays_out


class CostLine(NamedTuple):
    number: int  # Of its line in the journal.
    cost: SharedCost


class TakeAllBack(NamedTuple):
    payments: list[Payment]
    how_many: int  # Of those that are on this night's debts.
    leaves_earlier_ones: bool  # Whether it is only what the latest tap paid.


@dataclass(frozen=True)
class Settlement:
    owed: OwedForNight
    pairs: list[OwedBetween]  # All that is due, for this night and for every other.
    may_tell_of_other_nights: bool = True

    @cached_property
    def rows(self) -> list[DebtRow]:
        if self.may_tell_of_other_nights:
            return rows_in_all(self.owed, self.pairs)
        return rows_for_the_night_alone(self.owed)

    @cached_property
    def handovers(self) -> list[Handover]:
        explainers = Explainers(self.owed, may_tell_of_other_nights=self.may_tell_of_other_nights)
        return group_into_handovers(
            self.owed, self.rows, explainers, self._bank_holder, best_first=self.accounts
        )

    @property
    def is_all_for_tonight(self) -> bool:
        return all(handover.section is Section.TONIGHT for handover in self.handovers)

    @cached_property
    def accounts(self) -> dict[str, Account]:
        return accounts(self.owed.book)

    @cached_property
    def positions(self) -> list[Position]:
        """Where each player stands. Empty unless other nights add something for one of them."""
        players = [account.player for account in self.accounts.values()]
        positions = [position_of(player, self.owed, self.pairs) for player in players]
        return positions if any(position.other_nights for position in positions) else []

    @property
    def is_for_money(self) -> bool:
        book = self.owed.book
        return bool(book.night.chip_value or book.table.results)

    @cached_property
    def bank(self) -> BankSummary | None:
        """Sum up the cash that passes through the bank, if the plan goes through it."""
        holder = self._bank_holder
        if not (holder and self.owed.bank):
            return None
        paid = [payment for payment in self.owed.payments if payment.kind == Payment.Kind.PAID]
        set_off = set_off_among(paid) if self.may_tell_of_other_nights else []
        moves: list[Payment | WholePayment | DebtRow] = [
            *(payment for payment in paid if payment not in stored_payments(set_off)),
            *set_off,
            *(row for row in self.rows if row.unpaid),
        ]
        return BankSummary(
            holder=holder,
            holds=self.owed.bank.chips * self.owed.book.night.chip_value,
            collects=sum(move.amount for move in moves if move.payee.name == holder),
            pays_out=sum(move.amount for move in moves if move.payer.name == holder),
        )

    @cached_property
    def take_all_back(self) -> TakeAllBack | None:
        """Choose what one button takes back.

        After "Everyone is paid" it is what that tap paid. Otherwise it is all that was paid on
        this night's debts alone, and so leaves any that were set off against another night's.
        """
        paid = [
            payment
            for debt in self.owed.debts
            for payment in debt.payments_in_force
            if payment.kind == Payment.Kind.PAID
        ]
        if len(paid) < 2:
            return None
        latest = max(paid, key=lambda payment: payment.made_at)
        latest_tap = [each for each in paid if latest.batch and each.batch == latest.batch]
        if len(latest_tap) > 1:
            set_off = stored_payments(set_off_among(latest_tap))
            together = list(dict.fromkeys([*latest_tap, *set_off]))
            return TakeAllBack(together, len(latest_tap), len(latest_tap) < len(paid))
        set_off = stored_payments(set_off_among(paid))
        alone = [payment for payment in paid if payment not in set_off]
        return TakeAllBack(alone, len(alone), leaves_earlier_ones=False) if alone[1:] else None

    @cached_property
    def other_payments(self) -> list[WholePayment]:
        """The payments outside the plan, and those that were made on the night for other nights."""
        on_its_debts = {each for debt in self.owed.debts for each in debt.payments_in_force}
        payments = {*self.owed.payments, *made_on_the_night(self.owed.book).in_force()}
        wholes = whole_payments(payments - on_its_debts)
        return [whole for whole in wholes if on_its_debts.isdisjoint(whole.stored)]

    @cached_property
    def costs(self) -> list[CostLine]:
        book = self.owed.book
        lines = zip(book.line_numbers, book.entries, strict=True)
        return [CostLine(number, entry) for number, entry in lines if isinstance(entry, SharedCost)]

    @property
    def can_round_in_one_tap(self) -> bool:
        """Once a debt is paid, rounding would open it again. That calls for a preview."""
        return all(payment.leaver for payment in self.owed.payments)

    @property
    def round_figure(self) -> int | None:
        """The step to offer, unless every amount is round already."""
        step: int = 10 ** (digits(self.owed.book.night.currency) or 2)
        return step if any(balance % step for balance in self.owed.own_balances.values()) else None

    @property
    def is_fewest(self) -> bool:
        return can_find_fewest(self.owed.book.table.owed(self.owed.book.night.chip_value))

    @cached_property
    def combining(self) -> Combining:
        currency = self.owed.book.night.currency
        return Combining([pair for pair in self.pairs if pair.currency == currency])

    @property
    def unpaid_of_other_nights(self) -> int:
        return sum(pair.debt_count for pair in self.combining.pairs) - len(self.owed.unpaid)

    @property
    def debts_to_pay(self) -> Q:
        """Select what "Everyone is paid" settles: each unpaid row, as it is shown."""
        which = Q(pk__in=[debt.pk for debt in self.owed.unpaid])
        for row in self.rows:
            if row.pair_to_pay:
                which |= row.pair_to_pay.debts_filter
        return which

    @property
    def fingerprint_of_unpaid(self) -> str:
        pairs = [row.pair_to_pay for row in self.rows if row.pair_to_pay]
        alone = [row.debt for row in self.rows if row.debt.unpaid and not row.pair_to_pay]
        return fingerprints.of_debts([*alone, *(total for pair in pairs for total in pair.totals)])

    @property
    def fingerprint_of_night(self) -> str:
        return fingerprints.of_night(self.owed.book)

    @property
    def layout(self) -> str:
        """Fingerprint the rows. Paying one leaves this as it is, and so can be shown in place."""
        return fingerprint(
            [[(row.debt.uuid, row.debt.amount) for row in each.rows] for each in self.handovers],
            [handover.section for handover in self.handovers],
        )

    @cached_property
    def _bank_holder(self) -> str | None:
        """None if the plan bypasses the bank, as an old or combined one may."""
        bank = self.owed.bank
        if not bank or not self.owed.book.night.chip_value or self.owed.combinations:
            return None
        debts = self.owed.debts
        is_in_each = all(bank.holder in (debt.payer.name, debt.payee.name) for debt in debts)
        return bank.holder if is_in_each else None
