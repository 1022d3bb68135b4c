from playwright.sync_api import expect

from tests.support.wifi import DOWN, FINE


def test_a_tap_lost_to_the_wifi_still_goes_to_its_hand(page, wifi):
    page.goto(f"{wifi.origin}/judge/")
    page.tap("text=2 cards high")
    page.tap("[data-card=As]")
    expect(page.locator("#hands .playing-card")).to_have_count(1)
    wifi.fault = DOWN
    page.tap("[data-card=Ah]")
    expect(page.locator("#waiting")).to_be_visible()
    wifi.fault = FINE
    page.tap("[data-card=Kd]")
    page.tap("[data-card=Kc]")
    expect(page.locator(".winner .playing-card")).to_have_text(["A♠", "A♥"])
    expect(page.locator("#waiting")).to_be_hidden()
