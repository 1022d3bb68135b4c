"""The measurements. Times are in milliseconds."""

import gzip
import multiprocessing
import re
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import median, quantiles
from uuid import uuid4

from tests.support import chromium as browsers
from tests.support.processes import Http

COMPRESSED = {"Accept-Encoding": "gzip"}
WATCHERS = 8
BARE_START = (
    "from django.conf import settings; settings.configure();"
    "from django.core.wsgi import get_wsgi_application; get_wsgi_application()"
)


def timed(action, /, *arguments, **keywords):
    began = time.perf_counter()
    result = action(*arguments, **keywords)
    return (time.perf_counter() - began) * 1000, result


def p95(times):
    return quantiles(times, n=20)[-1]


def request_time(method, path, **fields):
    took, (status, _) = timed(method, path, **fields)
    assert status == 200, (path, status)
    return took


def medians(actions, repeats):
    """Taken in turns, so that a busy moment on the machine weighs on all alike."""
    times = defaultdict(list)
    for _ in range(repeats + 3):
        for name, action in actions.items():
            times[name].append(action())
    return {name: median(found[3:]) for name, found in times.items()}


class Saver:
    """Times a three-way showdown and then undoes it, so that the night keeps its length."""

    def __init__(self, client, night):
        self.client, self.table, self.version = client, f"{night}table/", 0

    def __call__(self, pause=0):
        took = self._send(action="record", yes=["Ana", "Ben", "Dev"], winners="Ana")
        time.sleep(pause)
        self._send(action="undo")
        return took

    def _send(self, **fields):
        self.version += 1
        stamp = {"version": self.version - 1, "key": uuid4()}
        return request_time(self.client.post, self.table, **stamp, **fields)


def paced_saves(save, count):
    """With pauses, so that the saves meet the watchers' polls at every phase."""
    dice, times = Random(1), []
    for _ in range(count):
        time.sleep(dice.uniform(0, 0.1))
        times.append(save(pause=0.01))
    return times


@contextmanager
def watchers(port, link):
    processes = [
        multiprocessing.Process(target=_watch, args=(port, link, at / WATCHERS), daemon=True)
        for at in range(WATCHERS)
    ]
    for process in processes:
        process.start()
    time.sleep(2)
    yield
    for process in processes:
        assert process.is_alive()
        process.terminate()


def _watch(port, link, delay):
    phone, stamp = Http(port, COMPRESSED), ""
    time.sleep(delay)
    while True:
        status, page = phone.get(f"{link}state/?stamp={stamp}")
        if status != 204:
            stamp = re.search(rb"stamp=([\w-]+)", gzip.decompress(page))[1].decode()
        time.sleep(1)


def memory(process):
    """The peak resident size, in MB. Linux only."""
    status = Path(f"/proc/{process.pid}/status")
    return (
        int(re.search(r"VmHWM:\s*(\d+)", status.read_text())[1]) / 1000 if status.exists() else None
    )


# From the click to the task after the first frame that holds the new table.
_STOPWATCH = """() => {
  window.repaints = [];
  let pressed = null;
  addEventListener("click", (event) => (pressed = event.timeStamp), true);
  new MutationObserver(() => {
    const began = pressed;
    requestAnimationFrame(() => setTimeout(() => repaints.push(performance.now() - began)));
  }).observe(document.querySelector("#table"), { attributeFilter: ["data-version"] });
}"""


def _tablet(browser, ledger):
    """Paired, and with nothing in its cache."""
    pairing_path = re.search(r"/pair/\S+", ledger.output("pair"))[0]
    paired = browsers.pair(browsers.new_page(browser, ledger), pairing_path)
    cookies = paired.context.storage_state()
    paired.context.close()
    return browsers.new_page(browser, ledger, storage_state=cookies)


def watcher_lag(browser, ledger, night):
    tablet, phone = _tablet(browser, ledger), browsers.new_page(browser, ledger, (390, 844))
    tablet.goto(f"{night}table/")
    tablet.click("text=Share")
    phone.goto(tablet.get_attribute("#watch-link", "href"))
    tablet.goto(f"{night}table/")
    lags = []
    for version in range(1, 13):
        tablet.click("#record")
        shown = f"document.querySelector('#night').dataset.version === '{version}'"
        lags.append(timed(phone.wait_for_function, f"() => {shown}")[0])
    return max(lags)


def in_the_browser(browser, ledger, night, count):
    """The first load's size in KB, the requests to other hosts, and the times to repaint."""
    page = _tablet(browser, ledger)
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(f"{night}table/", wait_until="networkidle")
    sizes = [request.sizes() for request in requests]
    size = sum(found["responseBodySize"] + found["responseHeadersSize"] for found in sizes) / 1000
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": 4})
    page.evaluate(_STOPWATCH)
    button = page.locator("#record").bounding_box()  # A locator's click runs scripts of its own.
    for _ in range(count):
        if page.locator("#table[data-dealt]").count():
            browsers.mark(page, "Ana Ben Dev", won="Ana")
        page.wait_for_timeout(250)
        page.mouse.click(button["x"] + 50, button["y"] + 30)
        page.wait_for_timeout(300)  # Asking the page anything sooner would slow it down.
    foreign = [request for request in requests if browsers.HOST not in request.url]
    repaints = page.evaluate("repaints")
    page.context.close()
    return size, len(foreign), repaints
