"""One consistent copy, made with SQLite's backup API while the database is in use."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import Any

from django.conf import settings

from napalm_ledger.engine.refusal import Refusal

from .. import storage_problems
from ..files import whole_file


class DamagedDatabase(Refusal):
    def __init__(self) -> None:
        super().__init__(storage_problems.DAMAGED)


def write_backup(target: Path) -> Path:
    """Only a copy that has been checked appears at the target."""
    with whole_file(target) as partial:
        if target.exists() and not _is_empty_or_a_backup(target):
            raise Refusal(f"{target} exists, and is not an earlier backup. Choose another file.")
        with suppress(DamagedDatabase):
            copy(settings.DATABASE_FILE, partial)
        if not is_sound(partial):
            storage_problems.record_problem("database", storage_problems.DAMAGED)
            raise DamagedDatabase
    storage_problems.clear_problem("database")
    return target


def copy(source: Path, target: Path) -> None:
    try:
        with closing(open_read_only(source)) as old, closing(sqlite3.connect(target)) as new:
            old.backup(new, progress=give_up_if_locked)
            new.execute("PRAGMA journal_mode=DELETE")  # One file, with no log.
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if isinstance(error, sqlite3.Error) and not storage_problems.is_damage(error):
            raise
        target.unlink(missing_ok=True)
        raise DamagedDatabase from None


def is_sound(path: Path) -> bool:
    """An empty file passes SQLite's own checks, and is no copy of anything."""
    if not path.is_file() or not path.stat().st_size:
        return False
    try:
        with closing(open_read_only(path)) as opened:
            if opened.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                return False
            return not opened.execute("PRAGMA foreign_key_check").fetchone()
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        if storage_problems.is_lock(error):
            raise
        return False


def check_the_database() -> bool:
    """Damage can lie where no page reads."""
    if is_sound(settings.DATABASE_FILE):
        storage_problems.clear_problem("database")
        return True
    storage_problems.record_problem("database", storage_problems.DAMAGED)
    return False


def readable_rows(path: Path, query: str) -> list[Any]:
    """Nothing, if the file is too damaged or too old to answer."""
    with suppress(sqlite3.Error, UnicodeDecodeError), closing(open_read_only(path)) as database:
        database.row_factory = sqlite3.Row
        return database.execute(query).fetchall()
    return []


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{uri_of(path.absolute())}?mode=ro", uri=True)


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a Windows network path goes in as a path alone."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file:", "file://", 1)


def give_up_if_locked(status: int, remaining: int, total: int) -> None:
    # SQLite has already waited its time-out. Python would go on asking for ever.
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise Refusal(storage_problems.LOCKED)


def _is_empty_or_a_backup(path: Path) -> bool:
    return not path.stat().st_size or bool(readable_rows(path, "SELECT count(*) FROM books_night"))
