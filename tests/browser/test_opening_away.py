"""The icon, with a real profile on disk and no ledger in reach."""

import json
import shutil
import time
from threading import Event

import pytest
from playwright.sync_api import expect

from napalm_ledger.engine import entries as e
from tests.commands.test_released_data import RELEASED, install_released_database
from tests.support import ROOT
from tests.support.chromium import (
    HOST,
    expect_held,
    hold,
    mark,
    new_page,
    pair,
    prepare,
    record,
    seat,
)
from tests.support.evenings import lines_due
from tests.support.processes import Ledger
from tests.support.tables import CLOSE, DEAL, REFUND, seated, yes
from tests.support.wifi import Fault

LAST_WEEK = [*seated(), DEAL, yes("Ana"), e.EndGame(e.PotFate.CARRY), CLOSE]
STUB_DEVICE = """
  window.shared = [];
  navigator.canShare = () => true;
  navigator.share = async ({ text, files }) => shared.push(text ?? files[0].type);
"""


def yeses(ledger):
    entries = ledger.nights()[-1]["entries"]
    return [entry["yes"] for entry in entries if entry["type"] == "round"]


def play_a_night_away(start_browser, origin):
    """The carried pot is resumed, and grows to 9. Ben loses that to Gus, and Gus takes the pot."""
    page = start_browser(origin)
    page.goto("/start/")
    page.fill("#newcomer", "Gus")
    page.click(".new-name button")
    page.click("#start-night")
    hold(page)
    hold(page, "Ben Gus", won="Gus")
    mark(page, "Cy")
    page.wait_for_timeout(300)

    page = start_browser(origin)
    page.goto("/start/")
    expect_held(page, 3)
    expect(seat(page, "Cy")).to_have_attribute("aria-pressed", "true")
    expect(seat(page, "Ana")).to_have_attribute("data-tokens", "1")
    for control in ("#finish", "[data-pot-to=Gus]", "#close-uncounted"):
        page.click(control)
    expect(page.locator("[data-from=Ben]")).to_have_attribute("data-amount", "2.75")
    return page


def expect_that_night(ledger):
    _, night = ledger.nights()
    losses = {"Ana": "0.50", "Ben": "2.75", "Cy": "0.50", "Di": "0.50"}
    assert lines_due(night) == [(name, "Gus", amount) for name, amount in losses.items()]


def test_a_night_away_over_plain_http_and_home_to_a_new_address(browser, ledger, start_browser):
    ledger.serve().add_night(*LAST_WEEK)
    origin = f"http://{HOST}:{ledger.port}"
    prepare(start_browser(origin), ledger)
    ledger.stop()
    copied = play_a_night_away(start_browser, origin).input_value("#held-text")

    old_port, ledger.port = ledger.port, 0
    page = pair(new_page(browser, ledger.serve()), ledger.pairing_path)
    for _ in range(2):
        page.goto("/held/")
        page.fill("#pasted", copied)
        expect(page.locator("#pasted-preview")).to_contain_text("Ben pays Gus $2.75")
        page.click("#land-pasted")
        expect(page.locator("#pasted-outcome")).to_be_visible()
        expect_that_night(ledger)
    page.context.close()

    # The old address comes back too, and the tablet sends it all again.
    ledger.stop()
    ledger.port = old_port
    ledger.serve()
    page = start_browser(origin)
    page.goto("/start/")
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => /^held:/.test(key))")
    expect_that_night(ledger)


def test_a_night_away_behind_caddy_and_a_second_while_it_is_held(ledger, caddy, start_browser):
    ledger.add_night(*LAST_WEEK)
    prepare(start_browser(caddy.origin), ledger)
    ledger.stop()  # Caddy now answers 502.
    page = play_a_night_away(start_browser, caddy.origin)
    page.goto("/debts/")
    page.click("#next-night")
    expect(page.locator("dialog")).not_to_contain_text("carried")
    page.click("#start-night")
    hold(page)
    page.reload()
    hold(page, "Gus")

    ledger.serve()
    expect_held(page, 0)
    assert (len(ledger.nights()), yeses(ledger)) == (3, [["Gus"]])
    record(page, "Ben")
    page.click("nav >> text=Log")
    expect(page.locator("main")).to_contain_text("Ben took a token")


def test_the_icon_opens_the_table_when_a_sleeping_laptop_never_answers(ledger, wifi, start_browser):
    night = ledger.serve().add_night(*seated(), DEAL)
    page = prepare(start_browser(wifi.origin), ledger)
    page.goto(f"{night}table/")
    record(page, "Ana")
    woken = Event()
    wifi.fault = Fault(holds_request_until=woken)
    page = start_browser(wifi.origin)
    page.goto("/start/")
    expect(seat(page, "Ana")).to_have_attribute("data-tokens", "1")
    woken.set()


def test_an_emptied_cache_loses_no_save(ledger, start_browser):
    night = ledger.serve().add_night(*seated(), DEAL)
    page = prepare(start_browser(f"http://{HOST}:{ledger.port}"), ledger)
    page.goto(f"{night}table/")
    ledger.stop()
    hold(page, "Ana")
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    ledger.serve()
    page = start_browser(f"http://{HOST}:{ledger.port}")
    page.goto("/start/")
    expect(page.locator("[data-state=ready]")).to_be_visible()
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => /^held:/.test(key))")
    assert yeses(ledger) == [["Ana"]]


def test_with_storage_full_play_goes_on_and_the_table_says_so(page, ledger):
    page.goto(ledger.add_night(*seated(), DEAL) + "table/")
    ledger.stop()
    page.evaluate("""() => {
      for (let size = 2 ** 22, n = 0; size >= 1; n++) {
        try { localStorage[n] = "x".repeat(size) } catch { size /= 2 }
      }
    }""")
    hold(page, "Ana")
    expect(page.locator("#trouble")).to_contain_text("do not leave this page")
    ledger.serve()
    expect_held(page, 0)
    assert yeses(ledger) == [["Ana"]]


def test_a_clock_that_is_put_back_keeps_the_saves_in_order(page, ledger):
    page.goto(ledger.add_night(*seated(), DEAL) + "table/")
    ledger.stop()
    hold(page, "Ana")
    page.evaluate(f"Date.now = () => {(time.time() - 9e8) * 1000:.0f}")
    hold(page, "Ben")
    ledger.serve()
    expect_held(page, 0)
    assert yeses(ledger) == [["Ana"], ["Ben"]]


@pytest.mark.parametrize("host", [HOST, "127.0.0.1"])
def test_an_upgrade_replaces_what_is_kept_and_signing_out_forgets_it(
    ledger, start_browser, tmp_path, host
):
    ledger.serve().add_night(*seated(), DEAL)
    page = prepare(start_browser(f"http://{host}:{ledger.port}"), ledger)
    page.on("dialog", lambda dialog: dialog.accept())
    ledger.stop()
    page.goto("/start/")
    hold(page, "Ana")

    newer = tmp_path / "newer"
    for folder in ("napalm_ledger", "templates", "static"):
        shutil.copytree(ROOT / folder, newer / folder)
    with (newer / "static" / "js" / "dom.js").open("a") as script:
        script.write("window.isNewer = true;\n")
    ledger.program[-1] = shutil.copy(ROOT / "manage.py", newer)
    ledger.serve()
    expect(page.locator("#trouble")).to_contain_text("Reload this page")
    old_kit = page.evaluate("JSON.parse(localStorage.kit).files[0]")
    page.reload()
    page.wait_for_function(f"() => !localStorage.kit.includes('{old_kit}')")
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => /^held:/.test(key))")
    assert yeses(ledger) == [["Ana"]]

    page = start_browser(f"http://{host}:{ledger.port}")
    ledger.stop()
    page.goto("/start/")
    hold(page, "Ben")
    assert page.evaluate("window.isNewer")

    page.context.clear_cookies(name="napalm_device")
    ledger.serve()
    page.wait_for_url("**/pair/**")
    page.wait_for_function(
        "() => !Object.keys(localStorage).some((key) => /^(kit|night:)/.test(key))"
    )
    assert (
        page.evaluate("Object.keys(localStorage).filter((key) => /^held:/.test(key)).length") == 1
    )


@pytest.mark.parametrize(
    ("release", "nets"),
    [
        ("1.0.0", {"Ana": -5, "Ben": 3, "Cy": -1, "Di": -1}),  # Ben beat Ana for a pot of 4.
        ("1.1.0", {"Ana": -5, "Ben": 3, "Cy": -1, "Di": -1}),  # Di's token was undone, for Cy's.
        ("1.2.0", {"Ana": -6, "Ben": 2, "Cy": 6, "Di": -10}),  # A match: a deal, and Di paid Cy 8.
        ("1.3.0", {"Ana": -5, "Ben": 3, "Cy": 2, "Di": -4}),  # As 1.1.0, and Di gave Cy 3.
    ],
)
def test_what_a_tablet_held_under_each_release_lands_once(browser, new_ledger, release, nets):
    install_released_database(new_ledger, database=RELEASED / f"tablet-{release}.sqlite3")
    stored = json.loads((RELEASED / f"tablet-{release}.json").read_text())
    page = pair(new_page(browser, new_ledger.serve()), new_ledger.pairing_path)
    table = f"/nights/{new_ledger.nights()[0]['id']}/table/"
    for _ in range(2):
        page.evaluate("(stored) => Object.assign(localStorage, stored) && null", stored)
        page.goto(table)
        expect(page.locator("#sync")).to_have_text("✓ Saved")
        for name, net in nets.items():
            expect(seat(page, name)).to_have_attribute("data-net", str(net))
        assert yeses(new_ledger) == [["Ana", "Ben"], *([] if release == "1.0.0" else [["Cy"]])]
    page.context.close()


def test_the_demo_at_the_same_address_leaves_held_saves_alone(page, ledger, tmp_path):
    table = ledger.add_night(*seated(), DEAL) + "table/"
    page.goto(table)
    ledger.stop()
    hold(page, "Ana")
    demo = Ledger(tmp_path / "unused", forks=True)
    demo.port = ledger.port
    try:
        other = pair(page.context.new_page(), demo.serve("demo", "--nights", "1").pairing_path)
        expect(page.locator("#trouble")).to_contain_text("Another ledger")
        assert other.locator("#held:visible, .stuck:visible").count() == 0
    finally:
        demo.stop()
    ledger.serve()
    expect_held(page, 0)
    assert yeses(ledger) == [["Ana"]]


def test_the_screen_stays_awake_and_share_sends(ledger, start_browser):
    night = ledger.serve().add_night(*seated(), DEAL, yes("Ana Ben", won="Ana"), REFUND)
    page = pair(start_browser(f"http://127.0.0.1:{ledger.port}"), ledger.pairing_path)
    page.add_init_script(STUB_DEVICE)
    page.add_init_script("navigator.wakeLock.request = async (kind) => (window.awake = kind)")
    page.goto(f"{night}table/")
    assert page.evaluate("window.awake") == "screen"

    page.click("#close")
    page.wait_for_url("**/settle/")
    page.locator("[data-share]").click()
    assert "Ben pays Ana $1.00" in page.evaluate("shared")[0]
    page.goto(f"{night}recap/")
    page.click("#share-picture")
    assert page.evaluate("shared") == ["image/png"]


def test_a_night_is_not_kept_once_the_ledger_no_longer_has_it(page, ledger, tmp_path):
    backup = tmp_path / "before-the-night.sqlite3"
    ledger.output("backup", backup)
    page.goto(ledger.add_night(*seated(), DEAL) + "table/")
    is_kept = "Object.keys(localStorage).some((key) => /^night:/.test(key))"
    page.wait_for_function(f"() => {is_kept}")
    ledger.output("restore", backup)
    page.goto("/")
    page.wait_for_function(f"() => !{is_kept}")


def test_over_plain_http_sharing_is_not_offered(page, ledger):
    closed = ledger.add_night(*seated(), DEAL, yes("Ana Ben", won="Ana"), REFUND, CLOSE)
    page.goto(f"{closed}recap/")
    expect(page.locator("#download")).to_be_visible()
    expect(page.locator("#share-picture")).to_be_hidden()
    expect(page.locator("[data-share]")).to_be_hidden()
