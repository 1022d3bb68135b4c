"""Making the data folder and its database ready for use."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from napalm_ledger.books import derived
from napalm_ledger.books.statistics import totals
from napalm_ledger.engine.refusal import Refusal

from . import backups

Migrations = set[tuple[str, str]]


def prepare() -> None:
    """Create the database, or bring it up to date after a backup."""
    prepare_folder()
    applied = applied_migrations(settings.DATABASE_FILE)
    if applied == _known_migrations() and _edition_of_totals() == totals.EDITION:
        return
    if applied:
        backups.keep("before-upgrade")
    call_command("migrate", verbosity=0, skip_checks=True)
    if _edition_of_totals() != totals.EDITION:
        derived.rebuild_all_totals()
        # Last, so that a rebuild that is cut short begins again.
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA user_version = {totals.EDITION:d}")


def prepare_folder() -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(PermissionError):  # Someone else's folder, lent to us.
        settings.DATA_DIR.chmod(0o700)
    if not settings.SECRET_KEY_FILE.exists():
        settings.SECRET_KEY_FILE.write_text(settings.SECRET_KEY)


def applied_migrations(path: Path) -> Migrations:
    """Read without Django, which would set the file's journal mode, and refuse a newer file."""
    if not path.exists():
        return set()
    with closing(backups.open_read_only(path)) as database:
        tables = database.execute("SELECT name FROM sqlite_master").fetchall()
        if ("django_migrations",) not in tables:
            return set()
        applied: Migrations = set(database.execute("SELECT app, name FROM django_migrations"))
    if applied - _known_migrations():
        raise Refusal(
            f"{path} was written by a newer version of Napalm Ledger, and has been left "
            "untouched. Upgrade Napalm Ledger to open it."
        )
    return applied


def explain(error: Exception) -> str:
    """Why the database could not be used, in plain words."""
    cause = error if isinstance(error, sqlite3.Error) else error.__cause__
    code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
    if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        return "The ledger's database is locked: another program is using it."
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return "The computer's disk is full, or cannot be written to. Free some space on it."
    if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
        return "The ledger's database is damaged. `napalm-ledger restore` brings back a backup."
    return f"The ledger's database cannot be used: {error}."


def _known_migrations() -> Migrations:
    return set(MigrationLoader(None).disk_migrations)


def _edition_of_totals() -> int:
    """SQLite keeps one number for its user in the file's header, and so in every backup."""
    with connection.cursor() as cursor:
        return int(cursor.execute("PRAGMA user_version").fetchone()[0])
