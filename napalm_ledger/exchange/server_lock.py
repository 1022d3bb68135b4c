"""A lock that says whether a server is using the data folder.

It is an empty SQLite database, because SQLite's shared and exclusive locks work alike on every
system, and the system releases them if their holder is killed.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings

from napalm_ledger.engine.refusal import Refusal

from . import database


@contextmanager
def hold_while_serving() -> Iterator[None]:
    """Hold the lock in shared mode, as any number of servers may at once."""
    with closing(_open_lock_file()) as lock:
        lock.execute("BEGIN")
        lock.execute("SELECT * FROM sqlite_master")  # The first read takes the lock.
        yield


@contextmanager
def keep_servers_out() -> Iterator[None]:
    """Hold the lock alone while the database's file is replaced. Refuse if a server runs."""
    with closing(_open_lock_file()) as lock:
        if not _try_exclusive_lock(lock):
            raise Refusal(
                "The database is damaged or missing, and the server still has it open, so a save "
                "could be lost. Stop the server, and then restore again. Nothing was changed."
            )
        yield


def is_server_running() -> bool:
    database.prepare_data_folder()
    with closing(_open_lock_file()) as lock:
        return not _try_exclusive_lock(lock)


def _try_exclusive_lock(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError:
        return False
    return True


def _open_lock_file() -> sqlite3.Connection:
    return sqlite3.connect(settings.DATA_DIR / "server.lock", timeout=1)
