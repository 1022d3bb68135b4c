import shutil
import subprocess
from pathlib import Path

import pytest

from tests.support import missing
from tests.support.chromium import FLAGS, HOST, ON_THE_PATH, PATIENCE, TEST_PACE, chromium, new_page
from tests.support.wifi import Wifi


@pytest.fixture(scope="package")
def browser():
    with chromium() as found:
        if found is None:
            how = "Run `uv run playwright install chromium`, or install `chromium-headless-shell`."
            missing("Chromium", how)
        yield found


@pytest.fixture
def page(browser, ledger, request):
    """A paired tablet. A script error, or anything that the CSP blocks, fails the test."""
    faults = []
    buttons_rest = bool(request.node.get_closest_marker("buttons_rest"))
    page = new_page(browser, ledger.serve(), has_touch=True, buttons_rest=buttons_rest)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
    page.context.add_cookies(
        [
            {"name": name, "value": cookie.value, "domain": HOST, "path": "/"}
            for name, cookie in ledger.cookies.items()
        ]
    )
    yield page
    for context in browser.contexts:
        context.close()
    assert faults == []


@pytest.fixture
def wifi(ledger):
    """Open a page at `wifi.origin` to reach the ledger through it."""
    wifi = Wifi(ledger)
    yield wifi
    wifi.close()


@pytest.fixture
def start_browser(browser, tmp_path):
    """A function that starts a browser, on the same profile each time, and returns its page."""
    started = []

    def start(origin):
        while started:
            started.pop().close()
        context = browser.browser_type.launch_persistent_context(
            tmp_path / "profile",
            executable_path=ON_THE_PATH,
            # A service worker needs a good certificate, and Caddy's own is in no trust store.
            args=[*FLAGS, "--ignore-certificate-errors"],
            base_url=origin,
            viewport={"width": 1024, "height": 768},
        )
        context.set_default_timeout(PATIENCE)
        context.add_init_script(TEST_PACE)
        started.append(context)
        return context.pages[0]

    yield start
    for context in started:
        context.close()


@pytest.fixture
def screen(monkeypatch):
    if not shutil.which("Xvfb"):
        missing("virtual screen", "On Debian, install `xvfb` and `webkit2gtk-driver`.")
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x960x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        monkeypatch.setenv("DISPLAY", f":{xvfb.stdout.readline().strip()}")
        yield
        xvfb.terminate()


@pytest.fixture
def program(screen, monkeypatch):
    """WebKit's own small browser."""
    monkeypatch.setenv("SE_OFFLINE", "true")
    monkeypatch.setenv("WEBKIT_DISABLE_COMPOSITING_MODE", "1")  # There is no graphics card.
    found = next(Path("/usr/lib").glob("*/webkit2gtk-4*/MiniBrowser"), None)
    if not (found and shutil.which("WebKitWebDriver")):
        missing("WebKit", "On Debian, install `webkit2gtk-driver`.")
    return found
