from datetime import timedelta
from uuid import uuid4

import pytest
from django.db.models import F

from napalm_ledger.web import pairing
from napalm_ledger.web.models import Device, PairingCode
from tests.support.pages import browser

pytestmark = pytest.mark.django_db


def pairs(client, code):
    """Type the code in, and return whether that signed the browser in."""
    client.post("/pair/", {"code": code})
    return client.get("/").status_code == 200


def test_a_code_is_valid_once_however_it_is_typed():
    code = pairing.create_pairing_code()
    assert pairs(browser(), f" {code[:3].lower()}-{code[3:]}")
    assert not pairs(browser(), code)


def test_opening_a_link_does_not_spend_its_code():
    code = pairing.create_pairing_code()
    assert browser().get(f"/pair/{code}/").text.count("<button") == 1
    assert pairs(browser(), code)


@pytest.mark.parametrize(("minutes", "is_valid"), [(9, True), (10, False)])
def test_a_code_lasts_ten_minutes(minutes, is_valid):
    code = pairing.create_pairing_code()
    PairingCode.objects.update(expires_at=F("expires_at") - timedelta(minutes=minutes))
    assert pairs(browser(), code) is is_valid


def test_guessing_is_throttled_without_locking_the_host_out():
    code = pairing.create_pairing_code()
    guesser = browser(REMOTE_ADDR="192.168.1.66")
    for _ in range(pairing.MAX_WRONG_GUESSES):
        assert "That code is wrong" in guesser.post("/pair/", {"code": "000000"}).text
    assert guesser.post("/pair/", {"code": code}).status_code == 429
    assert pairs(browser(), code)


@pytest.mark.parametrize(("days", "status"), [(364, 200), (366, 302)])
def test_a_device_stays_signed_in_for_a_year(host, days, status):
    Device.objects.update(paired_at=F("paired_at") - timedelta(days=days))
    assert host.get("/").status_code == status


def test_a_device_can_pair_another_and_sign_it_out(host):
    other = browser()
    assert pairs(other, host.post("/devices/").context["code"])
    host.post(f"/devices/{Device.objects.last().pk}/sign-out/")
    assert other.get("/").status_code == 302
    assert host.get("/").status_code == 200


def test_a_form_sent_twice_pairs_one_device_and_nobody_else():
    form = {"code": pairing.create_pairing_code(), "key": uuid4()}
    first, second = (browser().post("/pair/", form).cookies["napalm_device"] for _ in range(2))
    assert first.value == second.value
    assert Device.objects.count() == 1
    assert "used already" in browser().post("/pair/", form | {"key": uuid4()}).text


def test_signing_a_device_out_ends_the_codes_that_it_made(host):
    code = host.post("/devices/").context["code"]
    host.post(f"/devices/{Device.objects.get().pk}/sign-out/")
    assert not pairs(browser(), code)


def test_devices_get_distinct_names_and_can_be_renamed(host):
    mac = "Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7)"
    linux = "Mozilla/5.0 (X11; Linux x86_64)"
    for agent, touch in [(mac, "yes"), (mac, "yes"), (mac, ""), (linux, "yes")]:
        browser(HTTP_USER_AGENT=agent).post(
            "/pair/", {"code": pairing.create_pairing_code(), "touch": touch}
        )
    host.post(f"/devices/{Device.objects.first().pk}/name/", {"name": "Kitchen"})
    names = [device.name for device in Device.objects.order_by("pk")]
    assert names == ["Kitchen", "iPad", "iPad 2", "Mac", "Android tablet"]


def test_the_computer_s_page_moves_on_for_a_tablet_that_was_paired_last_week(host):
    laptop = browser()
    page = laptop.get(f"/pair/{pairing.create_pairing_code()}/here/", follow=True)
    poll = f"/welcome/state/?since={page.context['since']}"
    assert laptop.get(poll).status_code == 204
    host.get("/")
    assert laptop.get(poll)["HX-Redirect"] == "/"
