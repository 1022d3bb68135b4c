"""Chromium, and taps on the table."""

import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

# A name that is not localhost, so that pages are no secure context, as on a home network.
HOST = "table.local"
# The shell is the same engine with no window around it, and takes half the work.
ON_THE_PATH = shutil.which("chromium-headless-shell") or shutil.which("chromium")
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-background-networking",
    "--disable-component-update",
]
PATIENCE = 15_000  # Only a failure waits this long.
expect.set_options(timeout=PATIENCE)
# A test would otherwise wait half a second before each tap in the same place, and after each save.
NO_REST = """{
  const realTimeout = setTimeout;
  setTimeout = (then, ms, ...more) =>
    realTimeout(then, /double-taps|restButtons/.test(new Error().stack) ? 0 : ms, ...more);
}"""
# A test is quicker than any host, and would tap and type before the page's modules have run.
HIDDEN_UNTIL_READY = """{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html { visibility: hidden }");
  document.adoptedStyleSheets = [sheet];
  addEventListener("DOMContentLoaded", () => sheet.replaceSync(""));
}"""
TEST_PACE = NO_REST + HIDDEN_UNTIL_READY


@contextmanager
def chromium():
    """The one on the PATH, or else Playwright's own, or else None."""
    with sync_playwright() as playwright:
        if not (ON_THE_PATH or Path(playwright.chromium.executable_path).exists()):
            yield None
            return
        browser = playwright.chromium.launch(executable_path=ON_THE_PATH, args=FLAGS)
        yield browser
        browser.close()


def new_page(browser, ledger, size=(1024, 768), *, buttons_rest=False, **options):
    viewport = dict(zip(("width", "height"), size, strict=True))
    origin = f"http://{HOST}:{ledger.port}"
    context = browser.new_context(base_url=origin, viewport=viewport, **options)
    if not buttons_rest:
        context.add_init_script(TEST_PACE)
    page = context.new_page()
    page.set_default_timeout(PATIENCE)
    return page


def pair(page, path):
    page.goto(path)
    page.click("button[type=submit]")
    page.wait_for_url("/")
    return page


def prepare(page, ledger):
    """Pair, and open the icon once."""
    pair(page, ledger.pairing_path)
    page.goto("/start/")
    expect(page.locator("[data-state=ready]")).to_be_visible()
    if page.evaluate("isSecureContext"):
        page.wait_for_function("() => navigator.serviceWorker.controller")
    return page


def tap(page, *labels):
    for label in labels:
        page.locator("a:visible, button:visible, summary", has_text=label).first.click()


def pick(page, group, name):
    page.get_by_role("group", name=group, exact=True).get_by_label(name, exact=True).check()


def seat(page, name):
    return page.locator(f'[data-seat="{name}"]')


def mark(page, yes="", won=""):
    for name in yes.split():
        seat(page, name).click()
    for name in won.split():
        page.click(f'[data-won="{name}"]')


def press(page, button="#record"):
    """Press a button that saves, and wait for the save."""
    table = page.locator("#table")
    version = table.get_attribute("data-version")
    page.click(button)
    expect(table).not_to_have_attribute("data-version", version)


def record(page, yes="", won=""):
    mark(page, yes, won)
    press(page)


def tap_in_row(page, name, control):
    """Tap one of a player's buttons in Match the table."""
    page.click(f'#match [data-name="{name}"] [{control}]')


def expect_held(page, count):
    expect(page.locator("#table")).to_have_attribute("data-waiting", str(count))


def hold(page, yes="", won="", button="#record"):
    """Record something that the ledger is not going to confirm yet."""
    mark(page, yes, won)
    held = int(page.get_attribute("#table", "data-waiting"))
    page.click(button)
    expect_held(page, held + 1)
