import sqlite3
from contextlib import closing

import pytest

from tests.support.pages import browser


@pytest.mark.django_db(transaction=True)
def test_health_needs_no_pairing_no_known_name_and_no_write_lock(settings):
    with closing(sqlite3.connect(settings.DATABASE_FILE)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        response = browser().get("/health/", headers={"Host": "checks.example.net"})
    assert (response.status_code, response.text) == (200, "ok\n")
    assert not response.cookies


@pytest.mark.parametrize("content", [None, b"", b"Not a database" * 100])
def test_health_fails_without_saying_why_if_the_database_cannot_be_read(
    settings, tmp_path, content
):
    settings.DATABASE_FILE = tmp_path / "ledger.sqlite3"
    if content is not None:
        settings.DATABASE_FILE.write_bytes(content)
    response = browser().get("/health/")
    assert (response.status_code, response.text) == (503, "unavailable\n")
