import pytest
from playwright.sync_api import expect

from napalm_ledger.engine import entries as e
from tests.support.tables import CLOSE, EVERYONE
from tests.support.wifi import DOWN, FINE

SEVEN = EVERYONE[:7]


@pytest.fixture
def night(ledger):
    """Ana holds the bank, everyone else has a line with it, and an earlier night is unpaid."""
    joins = [e.Join(name) for name in SEVEN]
    ledger.add_night(*joins, e.Transfer("Ben", "Cy", 4), CLOSE, date="2026-02-27")
    cash = [e.BuyIn(name, 80, "Ana") for name in SEVEN[1:]]
    bets = [e.Transfer(name, "Gus", 7 * at) for at, name in enumerate(SEVEN[:-1], 1)]
    return ledger.add_night(*joins, *cash, *bets, e.SharedCost("Cy", 3100, SEVEN, "Pizza"), CLOSE)


def places(page):
    return [row.bounding_box() for row in page.locator("#plan .handover").all()]


def test_seven_players_fit_and_nothing_moves_as_they_are_paid(page, night):
    page.goto(f"{night}settle/")
    assert page.evaluate("document.documentElement.scrollHeight") <= 768
    page.evaluate("window.isFirstLoad = true")
    before, rows = places(page), page.locator(".debt")
    rows.nth(1).get_by_text("Mark paid").tap()
    expect(rows.nth(1)).to_contain_text("✓ Paid")
    assert places(page) == before
    page.tap("text=Everyone is paid")
    expect(page.locator(".debt.done")).to_have_count(6)
    assert places(page) == before
    page.tap("text=Take all back")
    expect(page.locator(".debt.done")).to_have_count(1)
    rows.nth(1).get_by_text("Take back").tap()
    expect(page.locator(".debt.done")).to_have_count(0)
    assert (places(page), page.evaluate("window.isFirstLoad")) == (before, True)


def test_debtors_with_several_payees_fit_and_keep_their_places(page, ledger):
    joins = [e.Join(name) for name in SEVEN]
    ledger.add_night(*joins, e.Transfer("Ben", "Cy", 4), CLOSE, date="2026-02-27")
    nets = {"Ben": -60, "Cy": -47, "Di": 44, "Ed": 35, "Flo": 33, "Gus": 38}  # Ana loses 43.
    bets = [
        e.Transfer("Ana", name, net) if net > 0 else e.Transfer(name, "Ana", -net)
        for name, net in nets.items()
    ]
    page.goto(f"{ledger.add_night(*joins, *bets, CLOSE)}settle/")
    expect(page.locator(".debt")).to_have_count(6)
    assert page.locator(".several").count() >= 2
    assert page.evaluate("document.documentElement.scrollHeight") <= 768
    before = places(page)
    page.locator(".several").first.get_by_text("Mark paid").first.tap()
    expect(page.locator(".several h3").first).to_contain_text("left")
    assert places(page) == before


def test_a_line_paid_on_another_device_is_paid_once(page, ledger, night):
    other = page.context.new_page()
    for device in (page, other):
        device.goto(f"{night}settle/")
    for device in (page, other):
        device.locator("text=Mark paid").first.click()
        expect(device.locator(".debt.done")).to_have_count(1)
    assert len(ledger.nights()[1]["payments"]) == 1


def test_a_payment_that_does_not_get_through_says_so_and_can_be_sent_again(page, night, wifi):
    page.goto(f"{wifi.origin}{night}settle/")
    wifi.fault = DOWN
    page.locator("text=Mark paid").first.click()
    expect(page.locator("#unanswered")).to_be_visible()
    expect(page.locator(".debt.done")).to_have_count(0)
    wifi.fault = FINE
    page.locator("text=Mark paid").first.click()
    expect(page.locator(".debt.done")).to_have_count(1)
