"""What an upgrade keeps of a released database, and works out from it."""

import json
import sqlite3
from contextlib import closing

from .test_released_data import RELEASED, install_released_database


def test_an_earlier_import_notes_the_older_nights_that_are_deleted(new_ledger):
    path = install_released_database(new_ledger, database=RELEASED / "database-2.sqlite3")
    deleted_ids = [night["id"] for night in new_ledger.nights() if night.get("binned")]
    with closing(sqlite3.connect(path)) as database:
        (noted,) = database.execute("SELECT deleted_nights FROM books_import").fetchone()
    assert json.loads(noted) == deleted_ids != []


def test_an_upgrade_is_preceded_by_a_backup(new_ledger):
    install_released_database(new_ledger)
    new_ledger.output("verify")
    (backup,) = new_ledger.folder.glob("backups/*before-upgrade*")
    with closing(sqlite3.connect(backup)) as database:
        applied = database.execute("SELECT DISTINCT name FROM django_migrations").fetchall()
    assert applied == [("0001_initial",)]
