"""Crashes, locks and full disks, against the real server."""

import re
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPException
from random import Random
from typing import NamedTuple
from uuid import uuid4

import pytest

from napalm_ledger.engine import codec
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.play import apply_entry
from napalm_ledger.engine.rules import HouseRules
from tests.support.processes import Http
from tests.support.tables import CLOSE, DEAL, seated, table_of, yes

SET_UP = seated(tokens_to_win=2)


def version_in(page):
    return int(re.search(rb'data-version="(\d+)"', page)[1])


class Save(NamedTuple):
    page: str
    fields: dict
    entry: object  # None for an undo.


class Host:
    """Plays on as a tablet would: it sends each save until the server confirms it."""

    def __init__(self, client, night_path, random):
        self.client = client
        self.night_path = night_path
        self.random = random
        self.confirmed = list(SET_UP)
        self.table = table_of(*SET_UP)
        self.version = 0
        self.pending = None

    def save_one(self):
        if self.pending is None:
            self.pending = self._next_save()
        save = self.pending
        status, _ = self.client.post(self.night_path + save.page, **save.fields)
        assert status == (200 if save.page == "table/" else 302)
        self.pending = None
        self.version += 1
        if save.entry:
            self.confirmed.append(save.entry)
            self.table = apply_entry(self.table, save.entry).after
        else:
            self.confirmed.pop()
            self.table = self.table._replace(closed=False)

    def save_until_cut_off(self):
        while True:
            self.save_one()

    def _next_save(self):
        table = self.table
        fields = {"version": self.version, "key": uuid4(), "action": "record"}
        if table.closed:
            return Save("table/", fields | {"action": "undo"}, None)
        if table.hand:
            one, other = self.random.sample(table.hand.players, 2)
            entry = self.random.choice([yes(one), yes(f"{one} {other}", won=other)])
            return Save("table/", fields | {"yes": entry.yes, "winners": entry.winners}, entry)
        if table.game:
            return Save("table/", fields, DEAL)
        if self.random.random() < 0.5:  # Closing writes totals, a plan and a backup too.
            return Save("close/", fields, CLOSE)
        return Save("table/", fields, e.StartGame(table.next_dealer, HouseRules(tokens_to_win=2)))


def test_killing_the_server_loses_no_confirmed_entry_and_doubles_none(ledger, request):
    kill_delays = Random(1)
    night = ledger.add_night(*SET_UP)
    host = Host(ledger.serve().paired(), night, Random(2))
    for _ in range(request.config.getoption("--kills")):
        host.save_one()  # The one that the last kill cut off.
        threading.Timer(kill_delays.uniform(0, 0.15), ledger.process.kill).start()
        with pytest.raises((OSError, HTTPException)):
            host.save_until_cut_off()
        ledger.stop(kill=True)
        ledger.serve()
    host.save_one()
    assert ledger.nights()[0]["entries"] == [codec.encode_entry(entry) for entry in host.confirmed]
    assert "agrees" in ledger.output("verify")
    print(f"{host.version} saves were confirmed.")


def test_a_locked_database_gives_a_plain_message_and_the_save_succeeds_later(ledger):
    table = ledger.add_night(*SET_UP) + "table/"
    client = ledger.serve().paired()
    save = {"action": "record", "version": 0, "key": uuid4()}
    with closing(sqlite3.connect(ledger.folder / "ledger.sqlite3")) as other:
        other.execute("BEGIN IMMEDIATE")
        status, page = client.post(table, **save)
        assert status == 503
        assert b"database is locked" in page
        assert version_in(client.get(table)[1]) == 0
    assert version_in(client.post(table, **save)[1]) == 1


def test_a_full_disk_gives_a_plain_message_and_leaves_the_table_as_it_was(ledger):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("Limiting another process's files needs Linux.")
    table = ledger.add_night(*SET_UP) + "table/"
    client = ledger.serve().paired()
    save = {"action": "record", "version": 0, "key": uuid4()}
    soft_limit, hard_limit = resource.prlimit(ledger.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(ledger.process.pid, resource.RLIMIT_FSIZE, (1, hard_limit))
    status, page = client.post(table, **save)
    assert status == 503
    assert b"disk is full" in page
    assert version_in(client.get(table)[1]) == 0
    resource.prlimit(ledger.process.pid, resource.RLIMIT_FSIZE, (soft_limit, hard_limit))
    assert version_in(client.post(table, **save)[1]) == 1


def test_a_start_or_a_payment_sent_twice_at_once_counts_once(ledger):
    clients = [ledger.serve().paired(), Http(ledger.port)]
    clients[1].cookies = clients[0].cookies

    def twice_at_once(path, **fields):
        fields["key"] = uuid4()
        with ThreadPoolExecutor() as pool:
            return list(pool.map(lambda client: client.post(path, **fields)[0], clients))

    rules = {"ante": 1, "tokens_to_win": 5, "currency": "USD"}
    assert twice_at_once("/nights/new/", players=list("ABCD"), **rules) == [302, 302]
    ledger.add_night(e.Join("A"), e.Join("B"), e.Transfer("A", "B", 80), CLOSE)
    debt = next(night["plan"][0] for night in ledger.nights() if "plan" in night)
    assert twice_at_once(f"/debts/{debt['id']}/", amount="5") == [302, 302]
    assert sorted(len(night.get("payments", [])) for night in ledger.nights()) == [0, 1]
