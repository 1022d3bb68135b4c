import re
from uuid import uuid4

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext

from napalm_ledger.books import audit
from napalm_ledger.books.models import Night
from napalm_ledger.web.nights.views import home
from tests.support import everything
from tests.support.books import reloaded, start
from tests.support.pages import browser, stamped, text_of, url
from tests.support.routes import addresses
from tests.support.tables import seated

FOR_GUESTS = ["", "-state", "-judge", "-guide"]
OPEN_TO_ALL = {"health", "pair", "pair-link", "pair-here", "group-history", "group-night"}
OPEN_TO_ALL |= {"group-standings", "group-player", "group-season-recap", "group-story"}
OPEN_TO_ALL |= {"group-night-recap", "watch-recap", "launch", "hello"}
OPEN_TO_ALL |= {link + page for link in ("watch", "group") for page in FOR_GUESTS}


@pytest.fixture
def routes(host):
    """Each route once, or for a closed night and an open one if it is about a night."""
    return list(dict.fromkeys(route for night in everything.fill() for route in addresses(night)))


def writes(queries):
    return [q["sql"] for q in queries if re.match("INSERT|UPDATE|DELETE", q["sql"])]


def test_an_unpaired_browser_reaches_only_pairing_and_a_watching_link(routes):
    guest = browser()
    for name, address in routes:
        if name in OPEN_TO_ALL:
            assert guest.get(address).status_code == 200, address
        else:
            assert guest.get(address).url == "/pair/", address
            assert guest.post(address).status_code == 403, address


def test_a_guest_changes_nothing_and_is_led_to_no_page_of_the_host_s(routes):
    with CaptureQueriesContext(connection) as queries:
        for name, address in routes:
            if name.startswith(("watch", "group")):
                browser().post(address)
                links = re.findall(r'href="/(\w+)/', browser().get(address).text)
                assert set(links) <= {"static", "watch", "group"}, address
    assert writes(queries) == []


def test_a_wrong_watching_link_opens_nothing(routes):
    for name, address in routes:
        if name.startswith(("watch", "group")):
            assert browser().get(re.sub("^/[a-z]+/", r"\g<0>x", address)).status_code == 404


def test_no_get_changes_anything_and_every_page_is_protected(host, routes):
    with CaptureQueriesContext(connection) as queries:
        for _, address in routes:
            response = host.get(address)
            assert response.status_code in (200, 204, 302, 405), address
            assert response["Content-Security-Policy"].startswith("default-src 'self';")
            assert "unsafe" not in response["Content-Security-Policy"]
    assert writes(queries) == []


def test_every_post_checks_csrf(host, routes):
    forger = browser(enforce_csrf_checks=True)
    forger.cookies = host.cookies
    for _, address in routes:
        response = forger.post(address)
        assert (response.status_code, "form had expired" in response.text) == (403, True), address


@pytest.mark.parametrize("junk", ["", "\0", "9" * 5000, "<i>", "-1", "²"], ids=range(6))
def test_junk_in_every_field_is_never_a_server_error(host, routes, junk):
    names = "player new_name after chips payer payee dealer pot ante amount date title currency "
    names += "chip_value name handle into yes hand next before page year sort first q me unit"
    names += " state tap deal caption emoji last"
    fields = dict.fromkeys(names.split(), junk)
    for name, address in routes:
        if name not in ("sign-out", "share", "bin"):
            night = Night.objects.filter(uuid__in=re.findall("[-0-9a-f]{36}", address)).first()
            stamp = stamped(night) if night else {"key": uuid4()}
            assert host.get(address, fields).status_code < 500, address
            assert host.post(address, fields | stamp).status_code < 500, address
    assert list(audit.find_faults()) == []


@pytest.mark.slow
def test_every_line_of_the_log_opens_and_every_step_replays(host):
    messy, _ = everything.fill()
    book = reloaded(messy)
    for at, number in enumerate(book.line_numbers[:-1], 1):
        for page in (f"log/{number}/", f"log/{number}/remove/", f"step/{at}/"):
            assert host.get(url(messy, page)).status_code == 200, page


def test_names_stay_text(host):
    everything.fill()
    night = Night.objects.get(title=everything.AWKWARD_TITLE)
    for address in [
        "/players/",
        "/nights/",
        "/stats/",
        "/debts/",
        url(night),
        url(night, "settle/"),
        url(night, "recap/"),
    ]:
        response = host.get(address)
        assert "<b>Al</b>" not in response.text
        assert all(name in text_of(response) for name in everything.AWKWARD_NAMES), address


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("192.168.1.20:8000", 200),
        ("[fe80::1]:8000", 200),
        ("laptop.local", 200),
        ("ledger.home.arpa", 200),
        ("ledger.example.com", 400),
        ("192.168.1.20.example.com", 400),
        ("localhost.example.com", 400),
        ("bad host", 400),
    ],
)
def test_foreign_host_names_are_refused(host, name, status):
    assert host.get("/", headers={"Host": name}).status_code == status


def test_the_public_address_is_accepted_once_it_is_set(host, settings):
    settings.PUBLIC_URL = "https://ledger.example.com"
    assert host.get("/", headers={"Host": "ledger.example.com"}).status_code == 200


def test_a_form_sends_nobody_to_another_site(host):
    night = start(*seated())
    fields = stamped(night, player="Ben", next="//example.com/")
    assert host.post(url(night, "add/leave/"), fields).url == url(night, "table/")


def test_errors_get_friendly_pages_and_a_line_in_the_log(host, monkeypatch):
    assert "There is nothing here" in host.get("/nowhere/").text
    assert "not paired" in browser().post("/players/").text
    monkeypatch.setattr(home, "night_rows", lambda _: 1 / 0)
    host.raise_request_exception = False
    assert "Something went wrong" in host.get("/").text
    assert "ZeroDivisionError" in settings.LOG_FILE.read_text()


def test_codes_and_links_stay_out_of_the_log(db):
    browser(enforce_csrf_checks=True).post("/pair/SECRET/")
    browser().get("/watch/SECRET/")
    browser().get("/group/SECRET/")
    assert "/watch/…" in settings.LOG_FILE.read_text()
    assert "SECRET" not in settings.LOG_FILE.read_text()
