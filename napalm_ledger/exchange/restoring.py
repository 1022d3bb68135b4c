"""Putting a backup in the database's place."""

import sqlite3
from contextlib import closing
from pathlib import Path

from django.conf import settings
from django.db import connection

from napalm_ledger.engine.refusal import Refusal

from . import backups, database


def check(backup: Path) -> None:
    if not backup.is_file():
        raise Refusal(f"There is no file {backup}.")
    if settings.DATABASE_FILE.exists() and backup.samefile(settings.DATABASE_FILE):
        raise Refusal(f"{backup} is the ledger's own database, not a backup of it.")
    if not _is_sound(backup):
        raise Refusal(
            f"{backup} is damaged, or is not a backup. (A ledger file or a CSV goes to `import`.)"
        )
    if not any(app == "books" for app, _ in database.applied_migrations(backup)):
        raise Refusal(f"{backup} is a database, but not Napalm Ledger's.")


def restore(backup: Path) -> Path | None:
    """Restore a checked backup, and return where what it replaced was kept."""
    database.prepare_folder()
    connection.close()
    kept = _keep_present_database() if settings.DATABASE_FILE.exists() else None
    backups.copy(backup, settings.DATABASE_FILE, journal_mode="WAL")
    database.prepare()
    return kept


def _is_sound(path: Path) -> bool:
    try:
        with closing(backups.open_read_only(path)) as opened:
            if opened.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
                return False
            return not opened.execute("PRAGMA foreign_key_check").fetchone()
    except (sqlite3.DatabaseError, UnicodeDecodeError):
        return False


def _keep_present_database() -> Path:
    live = settings.DATABASE_FILE
    if _is_sound(live):
        return backups.keep("before-restore")
    # SQLite cannot copy a damaged file, so it is moved aside as it is, with its log.
    backups.folder().mkdir(exist_ok=True)
    kept = backups.folder() / backups.fresh_name("damaged")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{live}{suffix}")).exists():
            part.replace(f"{kept}{suffix}")
    return kept
