"""The table without the server, where the browser has a secure context, and where it has none."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.support import ROOT
from tests.support.chromium import FLAGS, PATIENCE, expect_held, hold, mark, pair, record, seat
from tests.support.tables import CLOSE, DEAL, REFUND, seated, yes

CACHED_PATHS = """async () => {
  if (!(await caches.has("table"))) return [];
  return (await (await caches.open("table")).keys()).map(({ url }) => new URL(url).pathname);
}"""
LOADED_FILES = """() => performance.getEntriesByType("resource")
  .map(({ name }) => new URL(name).pathname)
  .filter((path) => /[.](js|css)$/.test(path))"""
STUB_DEVICE = """
  window.shared = [];
  navigator.canShare = () => true;
  navigator.share = async ({ text, files }) => shared.push(text ?? files[0].type);
"""


@pytest.fixture
def start_browser(browser, tmp_path):
    """A function that starts a browser, on the same profile each time, and returns its page."""
    started = []

    def start(origin):
        while started:
            started.pop().close()
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=shutil.which("chromium"),
            # A service worker needs a good certificate, and Caddy's own is in no trust store.
            args=[*FLAGS, "--ignore-certificate-errors"],
            base_url=origin,
            viewport={"width": 1024, "height": 768},
        )
        context.set_default_timeout(PATIENCE)
        started.append(context)
        return context.pages[0]

    yield start
    for context in started:
        context.close()


def open_and_keep(page, table):
    page.goto(table)
    page.wait_for_function("() => navigator.serviceWorker.controller")


def cached_pages(page):
    return [path for path in page.evaluate(CACHED_PATHS) if not path.startswith("/static/")]


def wait_until_not_cached(page, paths):
    """Playwright's own waiting does not await a promise, so this polls in the page."""
    script = f"""async (paths) => {{
      const isCached = async () => (await ({CACHED_PATHS})()).some((path) => paths.includes(path));
      for (let tries = 0; tries < 150 && (await isCached()); tries++) {{
        await new Promise((resolve) => setTimeout(resolve, 100));
      }}
      return isCached();
    }}"""
    assert not page.evaluate(script, list(paths))


def expect_nothing_kept(page, table):
    wait_until_not_cached(page, [table])
    assert page.evaluate(CACHED_PATHS) == []
    assert page.evaluate("localStorage.getItem('kept-table')") is None


def yeses(ledger):
    entries = ledger.nights()[0]["entries"]
    return [entry["yes"] for entry in entries if entry["type"] == "round"]


def test_an_evening_through_caddy_with_an_outage(ledger, caddy, browser, start_browser):
    night = ledger.add_night(*seated(), DEAL)
    table = f"{night}table/"
    page = pair(start_browser(caddy.origin), ledger.pairing_path)
    open_and_keep(page, table)
    record(page, "Ana")
    page.goto(f"{night}share/")
    page.get_by_role("button", name="link").first.click()
    guests_link = page.locator("a[href*='/watch/']").first.get_attribute("href")
    page.goto(guests_link)
    page.goto("/debts/")
    page.goto(table)
    record(page, "Ben")  # After the page was kept, so only the noted night has it.
    assert cached_pages(page) == [table]
    assert set(page.evaluate(LOADED_FILES)) <= set(page.evaluate(CACHED_PATHS))

    ledger.stop()  # Caddy now answers 502.
    hold(page, "Cy")
    hold(page)
    mark(page, "Di")
    expect(page.locator("#trouble")).to_contain_text("Reloading is safe")

    page = start_browser(caddy.origin)
    page.goto("/")
    expect(page).to_have_url(table)
    expect_held(page, 2)
    expect(seat(page, "Di")).to_have_attribute("aria-pressed", "true")
    for name in ("Ana", "Ben", "Cy"):
        expect(seat(page, name)).to_have_attribute("data-tokens", "1")

    page.goto("/debts/")
    expect(page.locator("h1")).to_have_text("The ledger is offline")
    page.get_by_role("link", name="Back to the table").click()
    expect_held(page, 2)
    hold(page)
    page.context.clear_cookies(name="csrftoken")  # The token in the kept page is now stale.

    ledger.serve()
    expect(page.locator("#table")).to_have_attribute("data-version", "5")  # Four rounds and a deal.
    expect_held(page, 0)
    assert yeses(ledger) == [["Ana"], ["Ben"], ["Cy"], ["Di"]]
    with browser.new_context(ignore_https_errors=True) as phone:
        guest = phone.new_page()
        guest.goto(guests_link)
        expect(guest.locator("main")).to_contain_text("Di took a token")


def test_an_upgrade_replaces_what_is_kept_and_signing_out_clears_it(
    ledger, start_browser, tmp_path
):
    table = ledger.serve().add_night(*seated(), DEAL) + "table/"
    page = pair(start_browser(f"http://127.0.0.1:{ledger.port}"), ledger.pairing_path)
    open_and_keep(page, table)
    old_files = set(page.evaluate(CACHED_PATHS)) - {table}
    ledger.stop()
    page.reload()
    hold(page, "Ana")
    page.goto("about:blank")

    newer = tmp_path / "newer"
    for folder in ("napalm_ledger", "templates", "static"):
        shutil.copytree(ROOT / folder, newer / folder)
    with (newer / "static" / "js" / "dom.js").open("a") as script:
        script.write("window.isNewer = true;\n")
    ledger.program[-1] = shutil.copy(ROOT / "manage.py", newer)
    ledger.serve()
    page.goto(table)
    expect(page.locator("#table")).to_have_attribute("data-version", "1")
    assert page.evaluate("window.isNewer")
    assert yeses(ledger) == [["Ana"]]
    wait_until_not_cached(page, old_files)
    assert cached_pages(page) == [table]

    page.context.clear_cookies(name="napalm_device")
    page.goto("/devices/")
    expect(page).to_have_url("/pair/")
    expect_nothing_kept(page, table)


def test_the_screen_stays_awake_closing_clears_the_table_and_share_sends(ledger, start_browser):
    night = ledger.serve().add_night(*seated(), DEAL, yes("Ana Ben", won="Ana"), REFUND)
    page = pair(start_browser(f"http://127.0.0.1:{ledger.port}"), ledger.pairing_path)
    page.add_init_script(STUB_DEVICE)
    page.add_init_script("navigator.wakeLock.request = async (kind) => (window.awake = kind)")
    open_and_keep(page, f"{night}table/")
    assert page.evaluate("window.awake") == "screen"

    page.click("#close")
    page.wait_for_url("**/settle/")
    expect_nothing_kept(page, f"{night}table/")
    page.locator("[data-share]").click()
    assert "Ben pays Ana $1.00" in page.evaluate("shared")[0]
    page.goto(f"{night}recap/")
    page.click("#share-picture")
    assert page.evaluate("shared") == ["image/png"]


def test_a_table_is_not_kept_once_the_ledger_no_longer_has_its_night(
    ledger, start_browser, tmp_path
):
    page = pair(start_browser(f"http://127.0.0.1:{ledger.serve().port}"), ledger.pairing_path)
    backup = tmp_path / "before-the-night.sqlite3"
    ledger.output("backup", backup)
    table = ledger.add_night(*seated(), DEAL) + "table/"
    open_and_keep(page, table)

    ledger.output("restore", backup)
    page.goto("/")
    expect_nothing_kept(page, table)


def test_over_plain_http_none_of_it_is_offered(page, ledger):
    closed = ledger.add_night(*seated(), DEAL, yes("Ana Ben", won="Ana"), REFUND, CLOSE)
    page.goto(f"{closed}recap/")
    expect(page.locator("#download")).to_be_visible()
    expect(page.locator("#share-picture")).to_be_hidden()
    expect(page.locator("[data-share]")).to_be_hidden()

    page.goto(ledger.add_night(*seated(), DEAL, date="2026-03-13") + "table/")
    ledger.stop()
    expect(page.locator("#trouble")).to_contain_text("do not reload")
    assert page.evaluate("localStorage.getItem('kept-table')") is None
