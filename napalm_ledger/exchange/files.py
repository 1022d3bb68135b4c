"""Writing a file so that it appears whole or not at all, and never over the database."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from napalm_ledger.engine.refusal import Refusal

_SQLITE_SIGNATURE = b"SQLite format 3"


@contextmanager
def atomic_write(target: Path) -> Iterator[Path]:
    """Write a file atomically: yield a temporary path, and then move that file to the target."""
    target = target.resolve()
    if is_live_database(target):
        raise Refusal(f"{target} is the ledger's own database. Choose another file.")
    if target.exists() and not target.is_file():
        raise Refusal(f"{target} is not a plain file. Choose another name.")
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}.")
    with TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
        partial = Path(scratch) / "partial"
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(target)


def is_live_database(path: Path) -> bool:
    """Whether the path leads to the ledger's own database, or to a file that is part of it."""
    database = settings.DATABASE_FILE
    parts = [database, write_ahead_log_of(database), shared_memory_of(database)]
    return any(_is_same_file(path, part) for part in parts)


def write_ahead_log_of(database: Path) -> Path:
    """Return the file in which SQLite keeps a database's latest writes."""
    return Path(f"{database}-wal")


def shared_memory_of(database: Path) -> Path:
    """Return the file in which SQLite keeps its index of the write-ahead log."""
    return Path(f"{database}-shm")


def is_missing_or_empty(path: Path) -> bool:
    return not path.exists() or path.stat().st_size == 0


def is_sqlite(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(len(_SQLITE_SIGNATURE)) == _SQLITE_SIGNATURE


def _is_same_file(one: Path, other: Path) -> bool:
    if one.resolve() == other.resolve():  # This holds even if the file does not exist yet.
        return True
    return one.exists() and other.exists() and one.samefile(other)
