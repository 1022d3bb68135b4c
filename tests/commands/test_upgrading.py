"""What the migrations work out from a released database."""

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
