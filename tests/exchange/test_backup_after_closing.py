"""While a server runs, the backup of a closed night is made in the background."""

import re
import shutil
from threading import Event, Timer

import pytest

from napalm_ledger.exchange import storage_problems
from napalm_ledger.exchange.backups import automatic, folders
from napalm_ledger.exchange.backups.after_closing import backing_up_in_background
from tests.support.books import ending_at
from tests.support.tables import seated

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture(autouse=True)
def nothing_backed_up_or_due(settings):
    shutil.rmtree(folders.main_folder(), ignore_errors=True)
    for marker in settings.DATA_DIR.glob("backup-due-*"):
        marker.unlink()
    yield
    storage_problems.clear_problem("backup")


def backups_made():
    return len(folders.list_backups(folders.main_folder()))


def test_closing_does_not_wait_for_the_backup_but_stopping_does(monkeypatch):
    may_go_on = Event()
    back_up = automatic.back_up_to_all_folders

    def slow_backup(reason):
        assert may_go_on.wait(timeout=30)
        return back_up(reason)

    monkeypatch.setattr(automatic, "back_up_to_all_folders", slow_backup)
    with backing_up_in_background():
        assert ending_at({"Ana": 1, "Ben": -1}).closed
        assert backups_made() == 0
        Timer(0.1, may_go_on.set).start()
    assert backups_made() == 1


def test_a_failed_backup_shows_on_home_and_is_made_once_at_the_next_start(host):
    folders.main_folder().write_text("A file where the folder should be.")
    with backing_up_in_background():
        ending_at({"Ana": 1, "Ben": -1})
    assert "The last backup failed" in host.get("/").text

    folders.main_folder().unlink()
    for _ in range(2):
        with backing_up_in_background():
            pass
        assert backups_made() == 1
    assert "The last backup failed" not in host.get("/").text


def test_an_unforeseen_failure_shows_on_home_too(host, monkeypatch):
    monkeypatch.setattr(automatic, "back_up_to_all_folders", lambda reason: 1 / 0)
    with backing_up_in_background():
        ending_at({"Ana": 1, "Ben": -1})
    assert "The last backup failed" in host.get("/").text


def test_a_server_killed_after_closing_has_its_backup_after_the_next_start(ledger):
    client = ledger.serve().client()
    night = ledger.add_night(*seated()[:-1])
    _, page = client.get(f"{night}close/")
    fields = dict(re.findall(r'name="(key|version|money)" value="([^"]*)"', page.decode()))
    assert client.post(f"{night}close/", **fields)[0] == 302
    ledger.stop(kill=True)
    ledger.serve().stop()
    assert list((ledger.folder / "backups").glob("*-night-closed.sqlite3"))
    assert list(ledger.folder.glob("backup-due-*")) == []
