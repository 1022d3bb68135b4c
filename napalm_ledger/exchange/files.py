"""Writing a file so that it appears whole or not at all, and never over the database."""

import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from napalm_ledger.engine.refusal import Refusal

SECONDS_TO_WAIT_FOR_OTHER_WRITES = 2
_SQLITE_SIGNATURE = b"SQLite format 3"
_SCRATCH_PREFIX = ".partial-"
_PARTIAL_NAME = "partial"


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
    with _scratch_folder(target.parent) as scratch:
        partial = scratch / _PARTIAL_NAME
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


@contextmanager
def _scratch_folder(parent: Path) -> Iterator[Path]:
    """Yield a temporary folder in the parent. First delete any that a killed write left there.

    Whoever writes holds a lock, like the one in `server_lock`, so that its folder is not taken for
    a leftover. If the lock cannot be had, the write goes ahead and deletes nothing.
    """
    with ExitStack() as stack:
        with suppress(sqlite3.Error, OSError):
            lock_file = settings.DATA_DIR / "writing.lock"
            lock = sqlite3.connect(lock_file, timeout=SECONDS_TO_WAIT_FOR_OTHER_WRITES)
            stack.enter_context(closing(lock))
            lock.execute("PRAGMA journal_mode=OFF")  # So that it works on a full disk.
            lock.execute("BEGIN EXCLUSIVE")
            _delete_leftovers(parent)
        yield Path(stack.enter_context(TemporaryDirectory(dir=parent, prefix=_SCRATCH_PREFIX)))


def _delete_leftovers(parent: Path) -> None:
    for scratch in parent.glob(f"{_SCRATCH_PREFIX}*"):
        # SQLite adds files such as `partial-journal`. Anything else is another program's.
        is_ours = all(path.name.startswith(_PARTIAL_NAME) for path in scratch.glob("*"))
        if is_ours:
            shutil.rmtree(scratch, ignore_errors=True)


def _is_same_file(one: Path, other: Path) -> bool:
    if one.resolve() == other.resolve():  # This holds even if the file does not exist yet.
        return True
    return one.exists() and other.exists() and one.samefile(other)
