import shutil
import sqlite3
from contextlib import closing
from datetime import datetime
from pathlib import PurePosixPath, PureWindowsPath

import pytest
from django.conf import settings
from django.db import connection

from napalm_ledger.books import audit
from napalm_ledger.books.models import Night, Result
from napalm_ledger.books.statistics import totals
from napalm_ledger.books.transactions import read_transaction
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.exchange import database, storage_problems
from napalm_ledger.exchange.backups import automatic, copies, folders
from tests.support.books import ending_at

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def no_backups():
    shutil.rmtree(folders.main_folder(), ignore_errors=True)
    yield
    for topic in storage_problems.current_problems():
        storage_problems.clear_problem(topic)


@pytest.fixture
def two_of_each_kept(monkeypatch):
    for rule in ("LATEST_KEPT", "NIGHTS_KEPT", "DAYS_KEPT"):
        monkeypatch.setattr(folders, rule, 2)


def close_a_night():
    night = ending_at({"Ana": 1, "Ben": -1})
    automatic.catch_up()
    return night


def backup_paths():
    return [backup.path for backup in folders.list_backups(folders.main_folder())]


def back_up_on(monkeypatch, *days, reason="night-closed"):
    for day in days:
        evening = datetime.fromisoformat(f"{day}T20:00Z")
        monkeypatch.setattr(folders.timezone, "now", lambda now=evening: now)
        automatic.back_up_to_all_folders(reason)


def days_kept():
    return [f"{backup.made_at:%Y-%m-%d}" for backup in folders.list_backups(folders.main_folder())]


def closed_nights_in(path):
    with closing(sqlite3.connect(path)) as copy:
        return copy.execute("SELECT count(*) FROM books_night WHERE closed").fetchone()[0]


def test_closing_a_night_backs_up_and_only_automatic_backups_rotate(two_of_each_kept):
    automatic.back_up("manual")
    for _ in range(3):
        close_a_night()
    assert [closed_nights_in(path) for path in backup_paths()] == [3, 2, 0]


def test_frequent_backups_push_out_no_earlier_night_s_or_day_s(monkeypatch, two_of_each_kept):
    back_up_on(monkeypatch, "2026-03-06", "2026-03-13")
    back_up_on(monkeypatch, "2026-03-14", "2026-03-15", *["2026-03-20"] * 4, reason="changed")
    assert days_kept() == ["2026-03-20", "2026-03-20", "2026-03-15", "2026-03-13", "2026-03-06"]


def test_rotation_keeps_the_latest_and_each_earlier_month_s_last(monkeypatch, two_of_each_kept):
    back_up_on(monkeypatch, "2026-01-02", "2026-01-30", "2026-02-06", "2026-02-13")
    back_up_on(monkeypatch, "2026-03-06", "2026-03-13", "2026-03-20")
    assert days_kept() == ["2026-03-20", "2026-03-13", "2026-02-13", "2026-01-30"]


def test_when_the_clock_goes_back_the_last_made_are_kept(monkeypatch, two_of_each_kept):
    back_up_on(monkeypatch, "2026-03-06", "2026-03-13", "2025-03-01", "2025-03-02", "2025-03-03")
    assert days_kept() == ["2025-03-03", "2025-03-02", "2026-03-13"]


def test_a_damaged_copy_of_version_1_pushes_no_sound_one_out(monkeypatch, two_of_each_kept):
    folders.main_folder().mkdir()
    oldest, last_sound, damaged = (
        folders.main_folder() / f"ledger-{day}-200000-000000-night-closed.sqlite3"
        for day in ("20260301", "20260302", "20260303")
    )
    copies.write_backup(oldest)
    copies.write_backup(last_sound)
    damaged.write_bytes(b"damaged")
    assert folders.latest_backup(folders.main_folder()).path == last_sound
    back_up_on(monkeypatch, "2026-03-06")
    assert backup_paths()[1:] == [damaged, last_sound]


def test_a_failed_backup_shows_until_one_succeeds(host):
    folders.main_folder().write_text("A file where the folder should be.")
    night = close_a_night()
    assert night.closed
    for page in ("/", f"/nights/{night.uuid}/settle/", "/data/"):
        assert "The last backup failed" in host.get(page).text
    folders.main_folder().unlink()
    assert "copy is sound" in host.post("/data/back-up-now/", follow=True).text
    assert "The last backup failed" not in host.get("/").text


def test_the_second_folder_gets_each_copy_and_is_missed_when_it_is_gone(host, settings, tmp_path):
    settings.SECOND_BACKUP_FOLDER = stick = tmp_path / "USB stick"
    assert close_a_night().closed
    assert "did not reach its second folder" in host.get("/").text
    assert len(backup_paths()) == 1
    assert not stick.exists()
    stick.mkdir()
    for _ in range(2):
        assert automatic.catch_up()
    close_a_night()
    assert [closed_nights_in(path) for path in sorted(stick.iterdir())] == [1, 2]
    assert "did not reach" not in host.get("/").text
    page = host.get("/data/").text
    assert page.count("Last sound copy") == 2
    assert str(stick) in page


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\share\a b"), "file:////nas/share/a%20b"),
        (PureWindowsPath(r"C:\Users\a"), "file:///C:/Users/a"),
        (PurePosixPath("/home/a?b"), "file:///home/a%3Fb"),
    ],
)
def test_no_path_becomes_a_uri_with_a_host(path, uri):
    assert copies.sqlite_uri(path) == uri


def test_a_backup_downloads_whole(host, tmp_path):
    ending_at({"Ana": 1, "Ben": -1})
    response = host.get("/data/backup/")
    (tmp_path / "copy").write_bytes(response.content)
    assert response["Content-Disposition"].startswith("attachment")
    assert closed_nights_in(tmp_path / "copy") == 1


def test_a_backup_replaces_only_an_earlier_backup(tmp_path):
    for _ in range(2):
        copies.write_backup(tmp_path / "copy")
    with closing(sqlite3.connect(tmp_path / "other")) as other:
        other.execute("CREATE TABLE recipes (name)")
    with pytest.raises(Refusal, match="not an earlier backup"):
        copies.write_backup(tmp_path / "other")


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
    database.prepare_database()
    Result.objects.update(tokens=7)  # As an earlier version might have counted them.
    monkeypatch.setattr(totals, "EDITION", totals.EDITION + 1)
    database.prepare_database()
    with closing(sqlite3.connect(backup_paths()[0])) as kept:
        assert kept.execute("SELECT tokens FROM books_result").fetchall() == [(7,), (7,)]
    assert list(audit.find_faults()) == []
    made = backup_paths()
    database.prepare_database()
    assert backup_paths() == made


def test_every_connection_that_writes_asks_for_a_full_sync(tmp_path):
    with connection.cursor() as ledger, closing(copies.open_to_write(tmp_path / "copy")) as copy:
        assert ledger.execute("PRAGMA fullfsync").fetchone() == (1,)
        assert copy.execute("PRAGMA fullfsync").fetchone() == (1,)
