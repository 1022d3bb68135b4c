import pytest
from playwright.sync_api import expect

from tests.support.chromium import mark, new_page, press, record, seat
from tests.support.tables import DEAL, seated

SAVES = "**/table/"


@pytest.fixture
def night(page, ledger):
    night = ledger.add_night(*seated(), DEAL)
    page.goto(f"{night}table/")
    return night


@pytest.fixture
def second(browser, ledger, page, night):
    other = new_page(browser, ledger, storage_state=page.context.storage_state())
    other.goto(f"{night}table/")
    return other


def on_saves(page, handle, **options):
    def route_it(route):
        return handle(route) if route.request.method == "POST" else route.continue_()

    page.route(SAVES, route_it, **options)


def deliver(route, ledger):
    """Pass a save to the server, as the browser would have."""
    address = route.request.url.replace("table.local", "127.0.0.1")
    return route.fetch(
        url=address,
        headers=route.request.all_headers()
        | {"origin": f"http://127.0.0.1:{ledger.port}", "host": f"127.0.0.1:{ledger.port}"},
    )


def yeses(ledger):
    return [entry["yes"] for entry in ledger.nights()[0]["entries"] if entry["type"] == "round"]


def expect_saved(page):
    expect(page.locator("#sync")).to_have_text("✓ Saved")


def test_a_dropped_request_is_kept_across_a_reload_and_lands_once(page, night, ledger):
    on_saves(page, lambda route: route.abort())
    mark(page, "Ana")
    page.click("#record")
    expect(page.locator("#sync")).to_have_text("Not saved yet")
    mark(page, "Ben")
    page.reload()
    expect(page.locator("#sync")).to_have_text("Not saved yet")
    assert yeses(ledger) == []
    page.unroute(SAVES)
    expect_saved(page)
    press(page)
    assert yeses(ledger) == [["Ana"], ["Ben"]]


def test_a_dropped_reply_lands_once(page, night, ledger):
    landed = []
    on_saves(
        page, lambda route: (landed.append(deliver(route, ledger).status), route.abort()), times=1
    )
    record(page, "Ana")
    assert (landed, yeses(ledger)) == ([200], [["Ana"]])


def test_a_late_request_changes_nothing_and_taps_made_meanwhile_keep_their_stage(
    page, night, ledger
):
    held = []
    on_saves(page, lambda route: held.append(route), times=1)
    mark(page, "Ana")
    page.click("#record")
    mark(page, "Ben Cy", won="Cy")
    expect(page.locator("#record")).to_be_disabled()
    expect_saved(page)  # It gives up waiting, and sends it again.
    press(page)
    assert deliver(held[0], ledger).status == 200
    assert yeses(ledger) == [["Ana"], ["Ben", "Cy"]]


def test_a_late_reply_keeps_the_taps_made_meanwhile(page, night, ledger):
    held = []
    on_saves(page, lambda route: held.append((route, deliver(route, ledger))), times=1)
    mark(page, "Ana")
    page.click("#record")
    mark(page, "Ben")
    while not held:
        page.wait_for_timeout(20)
    held[0][0].fulfill(response=held[0][1])
    expect(page.locator("#record")).to_have_text("Ben takes a token")
    assert yeses(ledger) == [["Ana"]]


def test_a_save_made_while_the_server_restarts_lands(page, night, ledger):
    ledger.stop(kill=True)
    expect(page.locator("#sync")).to_have_text("Out of touch")
    mark(page, "Ana")
    page.click("#record")
    expect(page.locator("#sync")).to_have_text("Not saved yet")
    ledger.serve()
    expect_saved(page)
    assert yeses(ledger) == [["Ana"]]


def test_a_second_device_catches_up_and_drops_its_marks_for_the_stage_gone(page, second):
    mark(second, "Cy")
    record(page, "Ana")
    expect(second.locator("#outcome")).to_contain_text("Ana takes a token")
    expect(seat(second, "Cy")).to_have_attribute("aria-pressed", "false")


def test_a_stale_write_is_refused_in_words(page, second, ledger):
    second.route("**/state/**", lambda route: route.fulfill(status=204))
    record(page, "Ana")
    record(second, "Cy")
    expect(second.locator("#news")).to_contain_text("Not saved: the night had changed")
    assert yeses(ledger) == [["Ana"]]


def test_a_second_tab_cannot_wipe_out_a_save_that_is_waiting(page, night, ledger):
    other_tab = page.context.new_page()
    other_tab.goto(f"{night}table/")
    on_saves(page, lambda route: route.abort())
    mark(page, "Ana")
    page.click("#record")
    mark(other_tab, "Cy")
    page.reload()
    page.unroute(SAVES)
    expect(page.locator("#outcome")).to_contain_text("Ana takes a token")
    assert yeses(ledger) == [["Ana"]]
