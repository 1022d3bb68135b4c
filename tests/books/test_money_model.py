"""Whatever is done to the books, in whatever order, they agree with a small model of the rules.

The model shares no code with the ledger. It keeps each night's entries and the money that has
changed hands, and works every balance out afresh.
"""

from collections import Counter
from contextlib import ExitStack
from copy import deepcopy
from dataclasses import dataclass, field
from uuid import uuid4

import pytest
from django.db.models import Q
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from napalm_ledger.books import invariants
from napalm_ledger.books.actions import merging, nettings, nights, payments
from napalm_ledger.books.journal import edits
from napalm_ledger.books.models import Debt
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.settle import PlannedPayment
from tests.support import books
from tests.support.tables import CLOSE, DEAL, REFUND, seated

COMPANIES = ["Ana Ben Cy Sam", "Cy Ana Samm Ben"]
nights_ = st.sampled_from(range(len(COMPANIES)))
seats = st.permutations(range(4))
picks = st.integers(0, 7)
reversals = st.booleans()


@dataclass
class ModelNight:
    ring: list
    chip_value: int = 25
    round_to: int = 0
    happenings: list = field(default_factory=list)  # Each a kind, an amount and four seats.
    is_open: bool = False
    is_deleted: bool = False

    def entries(self):
        entries = seated(self.ring)[:-1]
        for kind, amount, order in self.happenings:
            one, two, three, _ = (self.ring[seat] for seat in order)
            entries += {
                "showdown": [
                    *(e.StartGame(one), DEAL, e.Round((one, two, three), (), (one, two)), REFUND)
                ],
                "bet": [e.Transfer(one, two, amount)],
                "cash": [e.BuyIn(one, amount, paid_to=self.ring[0])],
                "pizza": [e.SharedCost(one, amount * 37, (three, two, one))],
            }[kind]
        return entries if self.is_open else [*entries, CLOSE]

    def owed(self):
        owed = [0] * 4
        for kind, amount, (one, two, three, _) in self.happenings:
            value, cost = amount * self.chip_value, amount * 37
            pot = 4 * self.chip_value
            shares = [(seat, -((cost + 2 - at) // 3)) for at, seat in enumerate((three, two, one))]
            for seat, change in {
                "showdown": [(one, pot), (two, pot), (three, -2 * pot)],
                "bet": [(one, -value), (two, value)],
                "cash": [(one, value), (0, -value)],
                "pizza": [(one, cost), *shares],
            }[kind]:
                owed[seat] += change
        if step := self.round_to:
            remainders = [amount % step for amount in owed]
            owed = [amount - rest for amount, rest in zip(owed, remainders, strict=True)]
            while sum(owed):
                seat = remainders.index(max(remainders))
                owed[seat], remainders[seat] = owed[seat] + step, -1
        return dict(zip(self.ring, owed, strict=True))


happenings = st.tuples(
    st.sampled_from(["bet", "showdown", "cash", "pizza"]), st.integers(1, 9), seats
)


class Books(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.cleanup = ExitStack()
        self.cleanup.enter_context(books.rolled_back())
        self.models = [ModelNight(company.split()) for company in COMPANIES]
        self.paid = {}  # By key: each a night or None, a payer, a payee and an amount.
        self.combined = []  # Each a key, and what each night had unpaid when it went in.

    def teardown(self):
        self.cleanup.close()

    @initialize(first=happenings, second=happenings)
    def play_two_nights(self, first, second):
        for model, happening in zip(self.models, (first, second), strict=True):
            model.happenings.append(happening)
        self.nights = [books.start(*model.entries()) for model in self.models]
        for night in self.nights:
            books.edit_details(night, chip_value=25)

    # The model

    def unpaid_in(self, at):
        left = Counter(self.models[at].owed())
        for night, payer, payee, amount in (row for rows in self.paid.values() for row in rows):
            if night == at:
                left.update({payer: amount, payee: -amount})
        for _, taken in self.combined:
            left.subtract(taken.get(at, {}))
        return left

    def closed(self):
        return [at for at, m in enumerate(self.models) if not (m.is_open or m.is_deleted)]

    def expected(self):
        total = Counter()
        for at in self.closed():
            total.update(self.unpaid_in(at))
        for part in (part for _, taken in self.combined for part in taken.values()):
            total.update(part)
        for night, payer, payee, amount in (row for rows in self.paid.values() for row in rows):
            if night is None:
                total.update({payer: amount, payee: -amount})
        return total

    def stored(self):
        total = Counter()
        for debt in Debt.objects.due().select_related("payer", "payee"):
            total.update({debt.payer.name: -debt.unpaid, debt.payee.name: debt.unpaid})
        return total

    @invariant()
    def every_balance_is_the_model_s_and_every_invariant_holds(self):
        assert self.stored() == self.expected()
        for night in self.nights:
            assert invariants.broken_in(books.reloaded(night)) == []
        assert invariants.broken_across_nights() == []

    def attempt(self, change, note, reverse=None):
        """Make a change, and note it in the model unless it is refused. Perhaps reverse it."""
        before, model = self.stored(), deepcopy((self.models, self.paid, self.combined))
        try:
            change()
        except Refusal:
            assert self.stored() == before
            return
        note()
        if reverse:
            assert self.stored() == self.expected()
            reverse()
            self.models, self.paid, self.combined = model
            assert self.stored() == before

    # What a host does

    def rewrite(self, at, happenings, is_reversed):
        night, after = self.nights[at], deepcopy(self.models[at])
        after.happenings = happenings
        book = books.reloaded(night)
        edit = edits.Edit.leading_to(book, after.entries())
        self.attempt(
            lambda: books.correct(book, edit),
            lambda: self.models.__setitem__(at, after),
            is_reversed and (lambda: books.undo(night)),
        )

    @rule(at=nights_, happening=happenings, is_reversed=reversals)
    def play(self, at, happening, is_reversed):
        self.rewrite(at, [*self.models[at].happenings, happening], is_reversed)

    @rule(at=nights_, pick=picks, instead=st.lists(happenings, max_size=1), is_reversed=reversals)
    def correct(self, at, pick, instead, is_reversed):
        old = self.models[at].happenings
        pick %= len(old) or 1
        self.rewrite(at, [*old[:pick], *instead, *old[pick + 1 :]], is_reversed)

    @rule(
        at=nights_,
        detail=st.sampled_from(["chip_value", "round_to"]),
        value=st.sampled_from([0, 10, 100]),
        is_reversed=reversals,
    )
    def reprice(self, at, detail, value, is_reversed):
        night, was = self.nights[at], getattr(self.models[at], detail)
        self.attempt(
            lambda: books.edit_details(night, **{detail: value}),
            lambda: setattr(self.models[at], detail, value),
            is_reversed and (lambda: books.edit_details(night, **{detail: was})),
        )

    def hand_over(self, change, rows, is_reversed):
        key = uuid4()
        self.attempt(
            lambda: change(key),
            lambda: self.paid.update({key: rows}),
            is_reversed and (lambda: payments.take_back_payment(key)),
        )

    def row(self, debt, amount):
        at = self.nights.index(debt.night) if debt.night else None
        return at, debt.payer.name, debt.payee.name, amount

    @rule(
        pick=picks,
        kind=st.sampled_from(["forgiven", "paid"]),
        is_part=st.booleans(),
        is_reversed=reversals,
    )
    def pay_or_forgive(self, pick, kind, is_part, is_reversed):
        if due := list(Debt.objects.due()):
            debt = due[pick % len(due)]
            amount = (debt.unpaid + 1) // 2 if is_part else debt.unpaid
            rows = [self.row(debt, amount)]
            self.hand_over(
                lambda key: payments.pay_debt(
                    key, books.shown(uuid=debt.uuid), debt.uuid, amount, kind
                ),
                rows,
                is_reversed,
            )

    @rule(at=nights_, is_reversed=reversals)
    def pay_everyone(self, at, is_reversed):
        lines = Q(night=self.nights[at])
        shown = books.shown(night=self.nights[at])
        rows = [self.row(debt, debt.unpaid) for debt in Debt.objects.due().filter(lines)]
        self.hand_over(lambda key: payments.pay_debts_in_full(key, shown, lines), rows, is_reversed)

    @rule(at=nights_, order=seats, amount=st.integers(1, 300), is_reversed=reversals)
    def pay_someone_else(self, at, order, amount, is_reversed):
        payment = PlannedPayment(*(self.models[at].ring[seat] for seat in order[:2]), amount)
        self.hand_over(
            lambda key: books.square_up(self.nights[at], *payment, key=key),
            [(at, *payment)],
            is_reversed,
        )

    @rule(pick=picks)
    def take_back(self, pick):
        if self.paid:
            key = list(self.paid)[pick % len(self.paid)]
            self.attempt(lambda: payments.take_back_payment(key), lambda: self.paid.pop(key))

    @rule(is_reversed=reversals)
    def combine(self, is_reversed):
        key, taken = uuid4(), {at: self.unpaid_in(at) for at in self.closed()}
        self.attempt(
            lambda: books.combine(key),
            lambda: self.combined.append((key, taken)),
            is_reversed and (lambda: nettings.take_back_netting(key)),
        )

    @rule()
    def take_the_combining_back(self):
        if self.combined:
            self.attempt(
                lambda: nettings.take_back_netting(self.combined[-1][0]), self.combined.pop
            )

    @rule(at=nights_)
    def reopen_or_close(self, at):
        model, book = self.models[at], books.reloaded(self.nights[at])
        sent = books.submission(book)
        self.attempt(
            lambda: (
                nights.close_night(book.night, sent, None)
                if model.is_open
                else nights.reopen_night(book.night, sent)
            ),
            lambda: setattr(model, "is_open", not model.is_open),
        )

    @rule(at=nights_, is_reversed=reversals)
    def delete_or_bring_back(self, at, is_reversed):
        night, was = self.nights[at], self.models[at].is_deleted
        switch = nights.undelete_night if was else nights.delete_night
        switch_back = nights.delete_night if was else nights.undelete_night
        self.attempt(
            lambda: switch(night),
            lambda: setattr(self.models[at], "is_deleted", not was),
            is_reversed and (lambda: switch_back(night)),
        )

    @rule()
    def merge(self):
        def right(name):
            return "Sam" if name == "Samm" else name

        if "Samm" not in self.models[1].ring:
            return
        merging.merge_players(books.player("Samm"), books.player("Sam"))
        self.models[1].ring = [right(name) for name in self.models[1].ring]
        for key, rows in self.paid.items():
            self.paid[key] = [(at, right(a), right(b), n) for at, a, b, n in rows]
        for part in (part for _, taken in self.combined for part in taken.values()):
            part["Sam"] += part.pop("Samm", 0)


@pytest.mark.django_db
@pytest.mark.slow
def test_the_books_agree_with_the_model(request):
    runs = request.config.getoption("--money-runs")
    run_state_machine_as_test(Books, settings=settings(max_examples=runs, stateful_step_count=20))
