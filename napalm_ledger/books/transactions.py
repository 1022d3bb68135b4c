"""A transaction for reading, which unlike `transaction.atomic` takes no write lock."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol, cast

from django.db import connection, transaction


class _SQLiteConnection(Protocol):
    """What Django's SQLite backend has, and its type stubs lack."""

    transaction_mode: str | None


@contextmanager
def read_transaction() -> Iterator[None]:
    """Read one consistent snapshot of the database, without holding up any save.

    The settings make every other transaction IMMEDIATE, which takes the write lock at its start.
    """
    if connection.in_atomic_block:
        yield
        return
    connection.ensure_connection()  # Connecting sets the mode from the settings.
    sqlite_connection = cast(_SQLiteConnection, connection)
    usual_mode = sqlite_connection.transaction_mode
    sqlite_connection.transaction_mode = "DEFERRED"
    try:
        with transaction.atomic():
            yield
    finally:
        sqlite_connection.transaction_mode = usual_mode
