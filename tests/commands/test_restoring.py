"""Backups and their way back, with the real commands and the real server."""

import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event
from uuid import uuid4

import pytest

from napalm_ledger.engine import entries as e
from tests.support import EXAMPLES
from tests.support.damage import overwrite_a_page
from tests.support.outbox import Outbox
from tests.support.processes import refusal
from tests.support.tables import CLOSE, DEAL, seated

RELEASED = EXAMPLES / "released"
A_DEBT = [e.Join("Ana"), e.Join("Ben"), e.Transfer("Ben", "Ana", 10_000), CLOSE]
# The real command, but it dies on reaching one function of `restoring`.
DYING_PROGRAM = """
import os, sys, django
os.environ["DJANGO_SETTINGS_MODULE"] = "napalm_ledger.settings"
django.setup()
from types import SimpleNamespace
from napalm_ledger.exchange.backups import restoring
restoring.storage_problems = SimpleNamespace(clear_problem=None)
restoring.{function} = lambda *_: os._exit(9)
from napalm_ledger.cli import main
main()
"""


def column(database, query):
    with closing(sqlite3.connect(database)) as opened:
        return [row[0] for row in opened.execute(query)]


def back_up(ledger):
    """Run `backup`, and return the path that it printed."""
    return ledger.output("backup").removeprefix("Backed up to ").strip()


def safety_copy_in(output):
    return output.split("kept as ")[1].strip()


@pytest.mark.cold_start
def test_backup_while_serving_and_restore(ledger, tmp_path):
    ledger.add_night(*seated())
    ledger.serve().output("backup", tmp_path / "copy")
    ledger.add_night(*seated(), DEAL, date="2026-03-13")
    (tmp_path / "cut").write_bytes((tmp_path / "copy").read_bytes()[:9000])
    assert "damaged" in refusal(ledger.run("restore", tmp_path / "cut"))
    safety_copy = safety_copy_in(ledger.output("restore", tmp_path / "copy"))
    assert len(ledger.nights()) == 1
    ledger.output("restore", safety_copy)
    assert len(ledger.nights()) == 2


def test_restore_replaces_a_database_too_damaged_to_open(new_ledger):
    new_ledger.folder.mkdir()
    (new_ledger.folder / "ledger.sqlite3").write_bytes(b"not a database" * 100)
    assert "restore" in refusal(new_ledger.run("verify"))
    new_ledger.output("restore", RELEASED / "database-1.sqlite3")
    assert "agrees" in new_ledger.output("verify")


def test_every_payment_confirmed_during_a_restore_is_in_the_ledger_or_in_what_was_kept(
    ledger, tmp_path
):
    ledger.serve().add_night(*A_DEBT)
    ledger.output("backup", tmp_path / "copy")
    debt_page = f"/debts/{ledger.nights()[0]['plan'][0]['id']}/"
    client = ledger.client()
    confirmed = []
    stop_paying = Event()

    def pay():
        key = uuid4()
        shown = client.hidden_field(debt_page, "shown")
        if client.post(debt_page, key=key, shown=shown, amount="0.01")[0] == 302:
            confirmed.append(key.hex)

    def keep_paying():
        while not stop_paying.wait(0.002):
            pay()

    pay()
    with ThreadPoolExecutor() as pool:
        paying = pool.submit(keep_paying)
        try:
            safety_copy = safety_copy_in(ledger.output("restore", tmp_path / "copy"))
        finally:
            stop_paying.set()
        paying.result()
    pay()
    query = "SELECT uuid FROM books_payment ORDER BY id"
    paid_before = column(safety_copy, query)
    paid_after = column(ledger.folder / "ledger.sqlite3", query)
    assert paid_before
    assert paid_after
    assert paid_before + paid_after == confirmed


def test_a_save_made_before_a_restore_is_refused_after_it(ledger, tmp_path):
    night = ledger.serve().add_night(*seated())
    ledger.output("backup", tmp_path / "copy")
    client = ledger.client()
    for _ in range(2):
        outbox = Outbox.polled(client, night)
        outbox.record(DEAL)
        ledger.output("restore", tmp_path / "copy")
        reply = outbox.send(client)
        assert reply.accepted == 0
        assert "restored" in reply.refusal


@pytest.mark.parametrize(
    ("killed_in", "nights_left"),
    [
        pytest.param("_start_new_era", 1, id="before the swap"),
        pytest.param("storage_problems.clear_problem", 0, id="after the swap"),
    ],
)
def test_a_killed_restore_is_all_or_nothing_and_lets_nobody_back_in(
    ledger, tmp_path, killed_in, nights_left
):
    ledger.output("backup", tmp_path / "copy")
    ledger.serve().add_night(*seated())
    assert ledger.client().post("/devices/1/sign-out/")[0] == 302
    ledger.stop()
    real_program = ledger.program
    ledger.program = [sys.executable, "-c", DYING_PROGRAM.format(function=killed_in)]
    assert ledger.run("restore", tmp_path / "copy").returncode == 9
    ledger.program = real_program
    assert len(ledger.nights()) == nights_left
    assert ledger.serve().client().get("/")[0] == 302


def test_damage_is_shown_and_never_backed_up_and_is_restored_only_without_a_server(ledger):
    night = ledger.serve().add_night(*seated())
    client = ledger.client()
    assert b"damaged" not in client.get("/")[1]
    ledger.stop()
    (sound,) = map(str, (ledger.folder / "backups").iterdir())
    overwrite_a_page(ledger.folder / "ledger.sqlite3")
    client = ledger.serve().client()
    assert client.post(f"{night}close/", version=0, key=uuid4())[0] == 302
    home = client.get("/")[1].decode()
    assert "database is damaged" in home
    assert sound in home
    for command in ("backup", "verify"):
        assert "damaged" in refusal(ledger.run(command))
    assert [str(path) for path in (ledger.folder / "backups").glob("ledger-*")] == [sound]
    assert "Stop the server" in refusal(ledger.run("restore", sound))
    ledger.stop(kill=True)
    safety_copy = safety_copy_in(ledger.output("restore", sound))
    assert column(safety_copy, "SELECT closed FROM books_night") == [1]
    status, home = ledger.serve().client().get("/")
    assert status == 200
    assert b"damaged" not in home


@pytest.mark.parametrize("accident", [lambda path: path.unlink(), lambda path: path.write_text("")])
def test_a_lost_database_beside_its_backups_is_no_new_ledger(ledger, accident):
    ledger.add_night(*seated())
    sound = back_up(ledger)
    spoiled = back_up(ledger)
    overwrite_a_page(ledger.folder / spoiled)
    accident(ledger.folder / "ledger.sqlite3")
    for command in (["export"], ["serve", "--host", "127.0.0.1", "--port", "0"]):
        message = refusal(ledger.run(*command))
        assert f'restore "{sound}"' in message
        assert "start afresh" in message
    ledger.output("restore", sound)
    assert len(ledger.nights()) == 1


def test_the_second_folder_is_remembered_until_it_is_dropped(ledger, tmp_path):
    stick = tmp_path / "Clé USB"
    assert "no folder" in refusal(ledger.run("backup", "--second-folder", stick))
    stick.mkdir()
    for flags in (["--second-folder", stick], [], ["--no-second-folder"]):
        ledger.output("backup", *flags)
    assert len(list(stick.iterdir())) == 2
