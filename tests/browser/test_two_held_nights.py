"""A tablet that holds saves for two nights when the ledger comes back."""

from playwright.sync_api import expect

from tests.support.chromium import expect_held
from tests.support.tables import CLOSE, DEAL, REFUND, seated
from tests.support.wifi import DOWN, FINE


def open_the_icon_away(page, wifi):
    page.goto(f"{wifi.origin}/start/")
    expect(page.locator("[data-state=ready]")).to_be_visible()
    wifi.fault = DOWN
    page.goto(f"{wifi.origin}/start/")


def finish_and_start_another_night(page):
    """This makes three saves: the pot, the close and the new night."""
    for control in ("#finish", "[data-pot-to=Ben]", "#close-uncounted"):
        page.click(control)
    page.keyboard.press("Escape")
    page.click("#next-night")
    page.click("#start-night")


def last_entries(ledger):
    return [night["entries"][-1]["type"] for night in ledger.nights()]


def test_new_nights_land_in_the_order_played_when_the_first_send_is_lost(page, ledger, wifi):
    ledger.add_night(*seated(), DEAL, REFUND, CLOSE)
    open_the_icon_away(page, wifi)
    page.click("#start-night")
    page.click("#record")
    finish_and_start_another_night(page)
    expect_held(page, 5)

    wifi.spoil_saves(DOWN, FINE)
    expect_held(page, 0)
    expect(page.locator("#question")).to_be_hidden()
    assert last_entries(ledger) == ["close", "close", "start_game"]


def test_a_stored_night_that_keeps_failing_does_not_hold_up_a_new_one(page, ledger, wifi):
    failing = ledger.add_night(*seated(), DEAL)
    open_the_icon_away(page, wifi)
    finish_and_start_another_night(page)
    expect_held(page, 3)

    wifi.fault = lambda _, path: DOWN if path.startswith(failing) else FINE
    expect_held(page, 2)
    assert last_entries(ledger) == ["deal", "start_game"]
