"""Consistent copies of the database, made with SQLite's backup API while it is in use."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.utils import timezone

from napalm_ledger.engine.refusal import Refusal

ROTATED = "night-closed"
ROTATED_KEPT = 20


def folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def stored() -> list[Path]:
    """Newest first."""
    return sorted(folder().glob("*.sqlite3"), reverse=True)


def fresh_name(reason: str) -> str:
    return f"ledger-{timezone.now():%Y%m%d-%H%M%S-%f}-{reason}.sqlite3"


def keep(reason: str) -> Path:
    """Back up into the data folder."""
    folder().mkdir(exist_ok=True)
    return write(folder() / fresh_name(reason))


def keep_and_rotate(**_: object) -> None:
    keep(ROTATED)
    for old in [path for path in stored() if path.stem.endswith(ROTATED)][ROTATED_KEPT:]:
        old.unlink()


def write(target: Path) -> Path:
    """The target appears whole or not at all."""
    if target.exists() and target.samefile(settings.DATABASE_FILE):
        raise Refusal(f"{target} is the ledger's own database. Choose another file.")
    if target.exists() and not _is_empty_or_a_backup(target):
        raise Refusal(f"{target} exists, and is not an earlier backup. Choose another file.")
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}.")
    with TemporaryDirectory(dir=target.parent, prefix=".backup-") as scratch:
        partial = Path(scratch) / "partial"
        copy(settings.DATABASE_FILE, partial, journal_mode="DELETE")  # One file, with no log.
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        return partial.replace(target)


def copy(source: Path, target: Path, *, journal_mode: str) -> None:
    with closing(open_read_only(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new, progress=_give_up_if_locked)
        new.execute(f"PRAGMA journal_mode={journal_mode}")


def open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)


def _give_up_if_locked(status: int, remaining: int, total: int) -> None:
    # SQLite has already waited its time-out. Python would go on asking for ever.
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise Refusal("The ledger's database is locked: another program is using it.")


def _is_empty_or_a_backup(path: Path) -> bool:
    with suppress(sqlite3.Error), closing(open_read_only(path)) as database:
        return bool(database.execute("SELECT count(*) FROM books_night").fetchone())
    return path.is_file() and not path.stat().st_size
