"""Adding and correcting a count of the chips in the log."""

from napalm_ledger.engine import entries as e
from tests.support.books import reloaded, start
from tests.support.counts import buy_ins, stacks
from tests.support.pages import fields_of, submit, text_of, url
from tests.support.tables import seated

BUY_INS = buy_ins(20)


def test_a_count_that_adds_up_needs_nobody_to_make_it_up(host):
    night = start(*seated(), *BUY_INS)
    submit(host, night, "add/count/", **stacks(night, Ana=40, Ben=0))
    assert reloaded(night).entries[-1] == e.Count({"Ana": 40, "Ben": 0}, ("Ana", "Ben"))


def test_a_count_that_is_short_asks_who_makes_it_up(host):
    night = start(*seated(), *BUY_INS)
    refused = submit(host, night, "add/count/", **stacks(night, Ana=19))
    assert "The count is 1 chip short. Choose who makes that up." in text_of(refused)

    submit(host, night, "add/count/", difference_to="Cy", **stacks(night, Ana=19))
    assert reloaded(night).table.nets == {"Ana": -1, "Ben": 0, "Cy": 1, "Di": 0}


def test_a_count_is_corrected_from_what_was_seen(host):
    night = start(*seated(), *BUY_INS, e.Count({"Ana": 0, "Ben": 39}, ("Di",)))
    page = f"log/{reloaded(night).line_numbers[-1]}/"
    shown = fields_of(host.get(url(night, page)), "stack-")
    assert stacks(night, Ana="0", Ben="39", Cy="", Di="").items() <= shown.items()

    host.post(url(night, page), shown | stacks(night, Ben=38))
    assert reloaded(night).table.nets == {"Ana": -20, "Ben": 18, "Cy": 0, "Di": 2}
