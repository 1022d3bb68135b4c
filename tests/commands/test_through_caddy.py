"""The ledger on an https address, behind a real proxy with the project's Caddyfile."""

import re
from uuid import uuid4

from tests.support.tables import DEAL, seated


def test_a_host_pairs_and_saves_and_a_guest_follows(ledger, caddy):
    night = ledger.add_night(*seated(), DEAL)
    assert f"{caddy.origin}/pair/" in ledger.printed
    host = caddy.paired()
    assert host.cookies["napalm_device"]["secure"]
    host.post(night + "share/")
    share_page = host.get(night + "share/")[1].decode()
    watch_path = re.search(f'href="{caddy.origin}(/watch/[^"]+)"', share_page)[1]

    save = {"action": "record", "version": 0, "key": uuid4(), "yes": ["Ana"]}
    assert host.post(night + "table/", **save)[0] == 200

    assert ledger.nights()[0]["entries"][-1] == {"type": "round", "yes": ["Ana"]}
    guest = caddy.client()
    assert b'data-version="1"' in guest.get(watch_path)[1]
    assert guest.get(night + "table/")[0] == 302


def test_the_proxy_logs_no_link_while_the_ledger_is_down(ledger, caddy):
    ledger.stop()
    guest = caddy.client()
    guest.headers["Referer"] = f"{caddy.origin}/watch/SECRET/"
    assert guest.get("/watch/SECRET/state/")[0] == 502
    assert "http.log.error" in caddy.log_file.read_text()
    assert "SECRET" not in caddy.log_file.read_text()
