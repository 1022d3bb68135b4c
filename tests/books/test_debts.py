from collections import Counter
from uuid import uuid4

import pytest
from hypothesis import given, settings, strategies

from napalm_ledger.books import audit
from napalm_ledger.books.journal import nights, writing
from napalm_ledger.books.models import Debt, Payment, Result
from napalm_ledger.books.money import nettings, payments
from napalm_ledger.books.players import roster
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.settle import balances_of
from tests.support.books import (
    change,
    due,
    ending_at,
    pay,
    play,
    player,
    reloaded,
    rolled_back,
    stamp,
    start,
)
from tests.support.drawn import chooser, some
from tests.support.tables import CLOSE, DEAL, REFUND, seated, yes

pytestmark = pytest.mark.django_db
LOST = yes("Ana Di", won="Ana")


def test_a_part_payment_changes_its_own_line_and_no_other():
    ending_at({"Ana": 10, "Ben": 7, "Cy": -9, "Di": -8})
    assert due() == [("Cy", "Ana", 900), ("Di", "Ben", 700), ("Di", "Ana", 100)]
    pay("Cy", 200)
    assert due() == [("Cy", "Ana", 700), ("Di", "Ben", 700), ("Di", "Ana", 100)]
    payments.take_back(Payment.objects.get())
    assert due() == [("Cy", "Ana", 900), ("Di", "Ben", 700), ("Di", "Ana", 100)]


def test_a_payment_sent_twice_counts_once_and_cannot_exceed_its_line():
    ending_at({"Ana": 10, "Ben": -10})
    key, line = uuid4(), Debt.objects.get().uuid
    payments.pay(key, line, 500)
    payments.pay(key, line, 500)
    with pytest.raises(Refusal, match=r"\$5.00 owed"):
        payments.pay(uuid4(), line, 501)
    assert due() == [("Ben", "Ana", 500)]


def test_a_payment_stands_when_its_round_is_corrected():
    night = start(*seated(), DEAL, LOST, e.Leave("Di"))
    payments.square_up(uuid4(), night, player("Di"), player("Ana"), 500)
    roster.set_archived(player("Di"), True)
    play(night, REFUND, CLOSE)
    assert due() == [("Ana", "Di", 100)]  # Her ante came back after she had paid.
    change(night, LOST, yes("Ana Di", won="Di"))
    assert due() == [("Ana", "Di", 900)]
    assert Payment.objects.standing().get().amount == 500


def test_cash_buy_ins_count_in_the_plan():
    start(*seated(), e.BuyIn("Di", 20, paid_to="Ben"), DEAL, LOST, REFUND, CLOSE)
    assert sorted(due()) == [("Ben", "Ana", 400), ("Ben", "Di", 1600)]


def test_a_new_chip_value_reprices_the_plan_around_what_was_paid():
    night = ending_at({"Ana": 10, "Ben": -10})
    pay("Ben")
    nights.edit(night, chip_value=25)
    assert due() == [("Ana", "Ben", 750)]
    with pytest.raises(Refusal, match="made in USD"):
        nights.edit(night, currency="EUR")


def test_a_binned_night_is_owed_nowhere_and_comes_back_with_its_payments():
    night = ending_at({"Ana": 10, "Ben": -10})
    pay("Ben", 300)
    nights.set_binned(night, True)
    assert (due(), Result.objects.count()) == ([], 0)
    nights.set_binned(night, False)
    assert (due(), Result.objects.count()) == ([("Ben", "Ana", 700)], 2)


def test_netting_takes_one_currency_at_a_time_and_can_be_taken_back():
    ending_at({"Ana": 5, "Ben": -5})
    ending_at({"Ben": 5, "Cy": -5})
    ending_at({"Cy": 1, "Ana": -1}, currency="EUR")
    before, key = due(), uuid4()
    nettings.net(key, "USD")
    assert due() == [("Ana", "Cy", 100), ("Cy", "Ana", 500)]
    nettings.take_back(key)
    assert due() == before


def test_a_forgiven_debt_is_gone_and_the_result_stays():
    ending_at({"Ana": 5, "Ben": -5})
    pay("Ben", kind="forgiven")
    assert (due(), Result.objects.get(player__name="Ana").money) == ([], 500)


@settings(max_examples=20)
@given(strategies.data())
def test_whatever_happens_what_is_due_is_what_was_won_less_what_was_paid(data):
    choose = chooser(data.draw)
    with rolled_back():
        played = [ending_at({"Ana": n, "Ben": 3, "Cy": -4, "Di": 1 - n}) for n in (2, 7, -5)]
        for _ in range(15):
            _do_something(choose, choose(played))
            owed = Counter()
            for name, won in Result.objects.values_list("player__name", "money"):
                owed[name] += won
            made = Payment.objects.standing().exclude(kind="carried")
            owed.subtract(balances_of(made.values_list("payer__name", "payee__name", "amount")))
            assert Counter(balances_of(due())) == owed
            assert list(audit.faults()) == []


def _do_something(choose, night):
    book, made = reloaded(night), list(Payment.objects.exclude(kind="carried"))
    transfer = e.Transfer(*some(choose, book.table.ring, 2), choose(range(1, 10)))
    match choose(["pay", "pay", "take back", "correct", "net", "reopen"]):
        case "pay" if due():
            pay(choose(due())[0], choose([None, 1]), choose(["paid", "forgiven"]))
        case "take back" if made:
            payments.take_back(choose(made))
        case "net" if due():
            nettings.net(uuid4(), "USD")
        case "reopen":
            writing.reopen(book, stamp(book))
            play(night, transfer, CLOSE)
        case _:
            change(night, CLOSE, transfer, CLOSE)


@pytest.mark.parametrize(
    ("corrected", "left"),
    [
        (e.Transfer("Ben", "Ana", 4), []),
        (e.Transfer("Ben", "Ana", 12), [("Ben", "Ana", 200)]),
        (e.Transfer("Ana", "Ben", 3), [("Ana", "Ben", 300)]),
        (e.Transfer("Ben", "Cy", 10), [("Ben", "Cy", 1000)]),
    ],
)
def test_nobody_pays_back_what_they_forgave(corrected, left):
    night = ending_at({"Ana": 10, "Ben": -10, "Cy": 0})
    pay("Ben", kind="forgiven")
    change(night, e.Transfer("Ben", "Ana", 10), corrected)
    assert (due(), list(audit.faults())) == (left, [])
