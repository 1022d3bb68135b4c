from uuid import uuid4

import pytest

from napalm_ledger.books.models import Debt, Player
from napalm_ledger.engine import entries as e
from napalm_ledger.web.presenters.handles import way_to_pay
from tests.support.books import due, ending_at, player, reloaded, start, undo
from tests.support.pages import preview, submit, text_of, url
from tests.support.tables import CLOSE, DEAL, REFUND, seated, yes


@pytest.fixture
def with_chips(db):
    return start(*seated(), e.BuyIn("Ana", 20), e.BuyIn("Ben", 20), REFUND)


def test_a_line_opens_to_show_how_the_net_came_about(host):
    beaten = [yes("Ben Cy", won="Ben"), yes("Ana Ben", won="Ana")]
    night = start(*seated(), DEAL, *beaten, REFUND, CLOSE)
    said = text_of(host.get(url(night, "settle/")))
    assert "Cy pays Ana $4.00" in said
    assert "Cy Antes 0 Side payments −4 Pots 0 Transfers 0 Net, in chips −4" in said


def test_a_count_shows_each_difference_and_is_accepted_only_if_it_adds_up(host, with_chips):
    short, right = {"count-0": 23, "count-1": 16}, {"count-0": 23, "count-1": 17}
    assert "Ana +3 Ben −4" in preview(host, with_chips, "close/", **short)
    assert "1 short" in submit(host, with_chips, "close/", accept="", **short).text
    assert not reloaded(with_chips).table.closed
    submit(host, with_chips, "close/", accept="", **right)
    assert due() == [("Ben", "Ana", 300)]


def test_the_host_may_keep_the_ledger_s_figures(host, with_chips):
    submit(host, with_chips, "close/", **{"count-0": 23, "count-1": 16})
    assert (reloaded(with_chips).table.closed, due()) == (True, [])


def test_a_bad_payment_gets_a_message_and_a_repeated_one_counts_once(host):
    ending_at({"Ana": 5, "Ben": -5})
    line, key = f"/debts/{Debt.objects.get().uuid}/", uuid4()
    for amount, message in [("six", "not an amount"), ("6", "no more than the $5.00")]:
        assert message in host.post(line, {"key": key, "amount": amount}).text
    for _ in range(2):
        host.post(line, {"key": key, "amount": "2"})
    assert due() == [("Ben", "Ana", 300)]


def test_someone_going_home_sees_where_they_stand(host):
    night = start(*seated(), DEAL, yes("Ana Di", won="Ana"))
    page = f"seats/{player('Di').uuid}/"
    assert "Di owes $5.00" in text_of(host.get(url(night, page)))
    paid = submit(host, night, page, direction="pays", other="Ben", amount="5")
    assert "Di is square" in text_of(paid)


def test_beyond_fifteen_balances_the_plan_says_it_may_not_be_the_fewest(host):
    visits = [
        [e.Join(f"P{n}"), e.Transfer(f"P{n}", "Ana", n), e.Leave(f"P{n}")] for n in range(1, 16)
    ]
    night = start(e.Join("Ana"), *(entry for visit in visits for entry in visit), CLOSE)
    assert "may not be the fewest" in host.get(url(night, "settle/")).text


@pytest.mark.parametrize(
    ("pay_by", "handle", "currency", "link"),
    [
        ("venmo", "ana-b", "USD", "https://venmo.com/ana-b?txn=pay&amount=4.50&note=Napalm"),
        ("venmo", "ana-b", "EUR", ""),
        ("paypal", "anab", "EUR", "https://paypal.me/anab/4.50EUR"),
        ("paypal", "../x?y", "EUR", "https://paypal.me/..%2Fx%3Fy/4.50EUR"),
        ("other", "javascript:alert(1)", "USD", ""),
    ],
)
def test_a_handle_is_a_link_with_the_amount_or_else_text(pay_by, handle, currency, link):
    assert way_to_pay(Player(pay_by=pay_by, handle=handle), 450, currency).link == link


def test_a_netted_night_does_not_read_as_paid(host):
    night = ending_at({"Ana": 5, "Ben": -5})
    ending_at({"Ben": 5, "Cy": -5})
    netted = host.post("/debts/net/", {"key": uuid4(), "currency": "USD"}, follow=True)
    assert netted.context["summary"] == "To settle:\nCy pays Ana $5.00"
    for page in ("/nights/", url(night, "settle/")):
        said = text_of(host.get(page))
        assert ("Netted" in said, "Settled" in said, "Nothing to" in said) == (True, False, False)


def test_a_next_game_that_was_never_dealt_does_not_hold_up_the_closing(host):
    night = start(*seated(tokens_to_win=1), DEAL, yes("Ana"), e.StartGame("Ana"))
    submit(host, night, "close/")
    assert reloaded(night).table.closed


def test_closing_mid_game_asks_the_pot_s_fate_and_reopening_can_undo_both(host):
    night = start(*seated(), DEAL, yes("Ana"))
    assert "Give it to the leader Ana gets 4." in text_of(host.get(url(night, "close/")))
    assert "still under way" in submit(host, night, "close/").text
    assert submit(host, night, "close/", pot="leader").request["PATH_INFO"].endswith("/settle/")
    assert reloaded(night).table.nets["Ana"] == 3
    submit(host, night, "reopen/")
    assert undo(night).table.pot == 4
