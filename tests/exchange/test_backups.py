import shutil
import sqlite3
from contextlib import closing
from unittest.mock import Mock

import pytest
from django.conf import settings

from napalm_ledger.books import audit
from napalm_ledger.books.models import Night, Result
from napalm_ledger.books.statistics import totals
from napalm_ledger.books.transactions import read_transaction
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.exchange import backups, database
from tests.support.books import ending_at

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def no_backups():
    shutil.rmtree(backups.folder(), ignore_errors=True)


def closed_nights_in(path):
    with closing(sqlite3.connect(path)) as copy:
        return copy.execute("SELECT count(*) FROM books_night WHERE closed").fetchone()[0]


def test_closing_a_night_backs_up_and_only_automatic_backups_rotate(monkeypatch):
    monkeypatch.setattr(backups, "ROTATED_KEPT", 2)
    backups.keep("manual")
    for _ in range(3):
        ending_at({"Ana": 1, "Ben": -1})
    assert [closed_nights_in(path) for path in backups.stored()] == [3, 2, 0]


def test_a_failed_backup_does_not_undo_the_closing(monkeypatch):
    monkeypatch.setattr(backups, "keep", Mock(side_effect=OSError("No space left on device")))
    assert ending_at({"Ana": 1, "Ben": -1}).closed


def test_a_migration_is_preceded_by_a_backup(monkeypatch):
    known, seen = database._known_migrations(), []
    monkeypatch.setattr(database, "_known_migrations", lambda: {*known, ("books", "9999_next")})
    monkeypatch.setattr(database, "call_command", lambda *_, **__: seen.extend(backups.stored()))
    database.prepare()
    assert [path.stem.endswith("before-upgrade") for path in seen] == [True]


def test_a_backup_downloads_whole(host, tmp_path):
    ending_at({"Ana": 1, "Ben": -1})
    response = host.get("/data/backup/")
    (tmp_path / "copy").write_bytes(response.content)
    assert response["Content-Disposition"].startswith("attachment")
    assert closed_nights_in(tmp_path / "copy") == 1


def test_a_backup_replaces_only_an_earlier_backup(tmp_path):
    for _ in range(2):
        backups.write(tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
    with pytest.raises(Refusal, match="not an earlier backup"):
        backups.write(tmp_path / "other")


def test_a_long_read_holds_up_no_save():
    ending_at({"Ana": 1, "Ben": -1})
    with read_transaction(), closing(sqlite3.connect(settings.DATABASE_FILE, timeout=0)) as other:
        assert Night.objects.get().title == ""
        with other:
            other.execute("UPDATE books_night SET title = 'Saved meanwhile'")
        assert Night.objects.get().title == ""
    assert Night.objects.get().title == "Saved meanwhile"


def test_an_upgrade_that_changes_the_totals_rebuilds_them_after_its_backup(monkeypatch):
    ending_at({"Ana": 1, "Ben": -1})
    database.prepare()
    Result.objects.update(tokens=7)  # As an earlier version might have counted them.
    monkeypatch.setattr(totals, "EDITION", totals.EDITION + 1)
    database.prepare()
    with closing(sqlite3.connect(backups.stored()[0])) as kept:
        assert kept.execute("SELECT tokens FROM books_result").fetchall() == [(7,), (7,)]
    assert list(audit.faults()) == []
    made = backups.stored()
    database.prepare()
    assert backups.stored() == made
