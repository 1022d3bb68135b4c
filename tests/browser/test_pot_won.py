"""The race for the pot: the warning before the winning token, and the moment that it wins."""

import pytest
from playwright.sync_api import expect

from napalm_ledger.engine import entries as e
from tests.support.accessibility import violations
from tests.support.chromium import mark, press, record, seat
from tests.support.tables import DEAL, seated, yes

ANIMATIONS = "document.getAnimations().length"


@pytest.fixture
def one_from_the_pot(page, ledger):
    page.clock.install()
    page.goto(ledger.add_night(*seated(tokens_to_win=2), DEAL, yes("Ana")) + "table/")
    return page


def test_the_pot_is_celebrated_once_and_then_the_results_show(one_from_the_pot):
    page = one_from_the_pot
    expect(page.locator("#prompt")).to_have_text("A lone yes from Ana takes the pot.")
    expect(page.locator("#outcome .past")).to_have_text("Last round")
    assert page.evaluate(ANIMATIONS) == 0
    mark(page, "Ana")
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    page.click("#record")
    expect(page.locator("#celebration")).to_be_visible()
    expect(page.locator("#celebration")).to_have_text("Ana takes the pot 4 $1.00 In 1 hand")
    page.clock.run_for(500)
    for button in ("#record", "#undo", "#close"):
        page.click(button, trial=True)

    page.clock.run_for(1500)
    expect(page.locator("#celebration")).to_be_hidden()
    expect(page.locator("#outcome .champion")).to_be_visible()
    expect(seat(page, "Ana").locator(".held")).to_have_count(2)
    page.clock.resume()
    assert list(violations(page)) == []
    page.reload()
    expect(page.locator("#outcome .champion")).to_be_visible()
    assert page.evaluate(ANIMATIONS) == 0
    press(page)
    expect(page.locator(".held")).to_have_count(0)


@pytest.mark.parametrize(("motion", "moves"), [("no-preference", True), ("reduce", False)])
def test_a_token_is_seen_to_arrive_unless_motion_is_reduced(one_from_the_pot, motion, moves):
    page = one_from_the_pot
    page.emulate_media(reduced_motion=motion)
    mark(page, "Ana")
    running = page.evaluate("""() => {
      record.click();
      const on = (selector) => document.querySelector(selector).getAnimations({ subtree: true });
      return [on("[data-seat=Ana]").length > 0, on("#celebration").length > 0];
    }""")
    assert running == [moves, moves]


def test_the_cost_of_a_losing_yes_shows_once_a_cap_makes_it_less_than_the_pot(page, ledger):
    page.goto(ledger.add_night(*seated(cap=6), e.SkipAhead(deals=1, stage=3)) + "table/")
    expect(page.locator("#pot-rule")).to_be_visible()
    expect(page.locator("#cost")).to_be_hidden()
    record(page)
    press(page)
    expect(page.locator("#cost")).to_be_visible()
    expect(page.locator("#cost")).to_have_text("A losing yes costs 6 $1.50")
