"""What to hand over at the end of a night."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import Prefetch, Q

from napalm_ledger.books.journal.book import Book, fingerprint
from napalm_ledger.books.models import Debt, Payment, Player
from napalm_ledger.books.money import fingerprints, forgiveness, plans
from napalm_ledger.books.money.forgiveness import ForgivenessConflict
from napalm_ledger.engine import money
from napalm_ledger.engine.chips import find_bank
from napalm_ledger.engine.currencies import digits
from napalm_ledger.engine.entries import SharedCost
from napalm_ledger.engine.settle import can_find_fewest

from ..payment_links import WayToPay, way_to_pay
from .accounts import Account, accounts

Kind = Payment.Kind


class DebtState(StrEnum):
    """What became of a debt that is no longer due."""

    PAID = "Paid"
    PART_FORGIVEN = "Part forgiven"
    FORGIVEN = "Forgiven"
    COMBINED = "Combined"


class Handover(NamedTuple):
    """A line of the plan, as a host would say it."""

    debt: Any  # With `unpaid`, and its `standing` payments.
    person: Player  # Whom the sentence is about.
    how: list[str]
    backfires: list[ForgivenessConflict]
    chips: int | None = None  # What they hand in to the bank.

    @property
    def amount(self) -> int:
        return int(self.debt.unpaid or self.debt.amount)

    @property
    def way_to_pay(self) -> WayToPay | None:
        debt = self.debt
        return way_to_pay(debt.payee, debt.unpaid, debt.currency) if debt.unpaid else None

    @property
    def state(self) -> DebtState | None:
        return None if self.debt.unpaid else state_of(p.kind for p in self.debt.standing)

    @property
    def latest_payment(self) -> Payment | None:
        return next((p for p in reversed(self.debt.standing) if p.kind != Kind.NETTED), None)

    @property
    def stamp(self) -> str:
        return fingerprints.of_debts([self.debt])


class BankSummary(NamedTuple):
    holder: str
    holds: int
    collects: int
    pays_out: int

    @property
    def keeps(self) -> int:
        return self.holds + self.collects - self.pays_out


def state_of(kinds: Iterable[str]) -> DebtState:
    """Return what became of a debt, from the kinds of the payments that cleared it."""
    found = set(kinds)
    if Kind.NETTED in found:
        return DebtState.COMBINED
    if Kind.FORGIVEN in found:
        return DebtState.PART_FORGIVEN if Kind.PAID in found else DebtState.FORGIVEN
    return DebtState.PAID


def lines_shown_with(night_id: int, nettings: Sequence[UUID]) -> Q:
    """A night's own lines, and those that it was combined into."""
    return Q(night=night_id) | Q(netting__in=nettings)


@dataclass(frozen=True)
class Settlement:
    book: Book
    with_combined: bool = True  # Guests see this night alone.

    @cached_property
    def accounts(self) -> dict[str, Account]:
        return accounts(self.book)

    @cached_property
    def nettings(self) -> list[UUID]:
        return self.book.night.nettings() if self.with_combined else []

    @cached_property
    def handovers(self) -> list[Handover]:
        """Whoever pays the bank comes first, so that it has the cash for the rest."""
        gifts = forgiveness.find_conflicts(self.book, plans.unpaid_balances(self.book))
        found = [self._handover(debt, gifts) for debt in self._debts]
        if self.with_combined:
            found = [line for line in found if line.state is not DebtState.COMBINED]
        rank = {name: at for at, name in enumerate(self.accounts)}
        return sorted(found, key=lambda h: (h.person != h.debt.payer, rank.get(h.person.name, 0)))

    @cached_property
    def unpaid(self) -> list[Handover]:
        return [handover for handover in self.handovers if handover.debt.unpaid]

    @cached_property
    def bank(self) -> BankSummary | None:
        """A plan that was stored without the bank, or has been combined, is told without it."""
        bank, night = find_bank(self.book.entries), self.book.night
        if not bank or not night.chip_value or self.nettings:
            return None
        if any(bank.holder not in (debt.payer.name, debt.payee.name) for debt in self._debts):
            return None
        moves = [(debt.payer.name, debt.payee.name, debt.unpaid) for debt in self._debts]
        moves += [(p.payer.name, p.payee.name, p.amount) for p in self._made if p.kind == Kind.PAID]
        return BankSummary(
            holder=bank.holder,
            holds=bank.chips * night.chip_value,
            collects=sum(amount for _, payee, amount in moves if payee == bank.holder),
            pays_out=sum(amount for payer, _, amount in moves if payer == bank.holder),
        )

    @property
    def batch(self) -> UUID | None:
        """The latest “Everyone is paid” that still stands."""
        made = [p for debt in self._debts for p in debt.standing if p.batch]
        return max(made, key=lambda payment: payment.made_at).batch if made else None

    @property
    def other_payments(self) -> list[Payment]:
        return [payment for payment in self._made if not payment.debt_id]

    @property
    def costs(self) -> list[tuple[int, SharedCost]]:
        lines = zip(self.book.line_numbers, self.book.entries, strict=True)
        return [(number, entry) for number, entry in lines if isinstance(entry, SharedCost)]

    @property
    def round_figure(self) -> int | None:
        """The step to offer, unless every amount is round already."""
        step: int = 10 ** (digits(self.book.night.currency) or 2)
        return step if any(account.owed % step for account in self.accounts.values()) else None

    @property
    def is_fewest(self) -> bool:
        return can_find_fewest({name: account.owed for name, account in self.accounts.items()})

    @property
    def stamp(self) -> str:
        return fingerprints.of_debts(handover.debt for handover in self.unpaid)

    @property
    def layout(self) -> str:
        """Paying a line and taking that back leave this as it is, and so can be shown in place."""
        return fingerprint([(line.debt.uuid, line.debt.amount) for line in self.handovers])

    @property
    def summary(self) -> str:
        """Plain text for the group's chat."""
        night = self.book.night
        text = [f"Napalm: {night.label}", ""]
        for name, account in self.accounts.items():
            in_chips = f"{money.format_chips(account.parts.net, signed=True)} chips"
            in_money = money.format_money(account.won, night.currency, signed=True)
            text.append(f"{name} {in_money if night.chip_value else in_chips}")
        if self.nettings:
            text += ["", "This night's debts are combined with other nights'."]
        debts = [line.debt for line in self.unpaid]
        return "\n".join(
            [*text, "", to_settle((d.payer, d.payee, d.unpaid, d.currency) for d in debts)]
        )

    @cached_property
    def _debts(self) -> list[Any]:
        standing = Prefetch("payments", Payment.objects.in_force().order_by("made_at"), "standing")
        debts = Debt.objects.filter(lines_shown_with(self.book.night.pk, self.nettings))
        return list(debts.select_related("payer", "payee").prefetch_related(standing).with_unpaid())

    @cached_property
    def _made(self) -> list[Payment]:
        return list(self.book.night.payments.in_force().made().select_related("payer", "payee"))

    def _handover(self, debt: Any, gifts: list[ForgivenessConflict]) -> Handover:
        if debt.netting:
            return Handover(debt, debt.payer, ["tonight and other nights, combined"], [])
        is_cashing_out = self.bank and debt.payer.name == self.bank.holder
        person, currency = debt.payee if is_cashing_out else debt.payer, debt.currency
        account = self.accounts.get(person.name)
        parts = account.in_words(currency) if account else ["no longer part of this night"]
        for payment in reversed(self._made):
            is_on_this_line = payment.debt_id == debt.pk and not debt.unpaid
            if person in (payment.payer, payment.payee) and not is_on_this_line:
                is_planned_elsewhere = payment.debt_id not in (None, debt.pk) and not self.bank
                parts += [] if is_planned_elsewhere else [_told(payment, person)]
        chips = max(self.book.table.stack(person.name), 0) if self.bank and account else None
        names = debt.payer.name, debt.payee.name
        backfires = [gift for gift in gifts if debt.unpaid and gift.is_part_of(*names)]
        return Handover(debt, person, parts, backfires, chips)


def _told(payment: Payment, person: Player) -> str:
    amount, is_payer = money.format_money(payment.amount, payment.currency), payment.payer == person
    if payment.kind == Kind.FORGIVEN:
        return f"was forgiven {amount}" if is_payer else f"forgave {amount}"
    return f"has paid {amount}" if is_payer else f"has had {amount}"


def to_settle(payments: Iterable[tuple[Player, Player, int, str]]) -> str:
    text = []
    for payer, payee, amount, currency in payments:
        way = way_to_pay(payee, amount, currency)
        how = f" ({way.link or way.label})" if way else ""
        text.append(f"{payer} pays {payee} {money.format_money(amount, currency)}{how}")
    return "\n".join(["To settle:", *text]) if text else "Nothing to settle."
