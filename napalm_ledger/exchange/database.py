"""Making the data folder and its database ready for use."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from napalm_ledger.books.actions import derived
from napalm_ledger.books.progress import with_progress
from napalm_ledger.books.statistics import totals
from napalm_ledger.engine.refusal import Refusal

from .backups import automatic, copies, folders

Migrations = set[tuple[str, str]]


def prepare() -> None:
    """Create the database, or bring it up to date after a backup."""
    prepare_folder()
    applied = applied_migrations(settings.DATABASE_FILE)
    if not applied:
        _require_no_earlier_ledger()
    elif applied == _known_migrations() and _edition_of_totals() == totals.EDITION:
        return
    else:
        try:
            automatic.back_up("before-upgrade")
        except copies.DamagedDatabase:  # What can still be read may be all that the host has.
            connection.close()
            automatic.copy_damaged_database()
    upgrade()


def upgrade() -> None:
    executor = MigrationExecutor(connection)
    plan = executor.migration_plan(executor.loader.graph.leaf_nodes())
    for migration, _ in with_progress(plan, "Preparing the database", "step"):
        call_command("migrate", migration.app_label, migration.name, verbosity=0, skip_checks=True)
    if _edition_of_totals() != totals.EDITION:
        derived.rebuild_all_totals()
        # Last, so that a rebuild that is cut short begins again.
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA user_version = {totals.EDITION:d}")


def prepare_folder() -> None:
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(PermissionError):  # Someone else's folder, lent to us.
        settings.DATA_DIR.chmod(0o700)
    if not settings.HAS_STORED_KEY:
        settings.SECRET_KEY_FILE.write_text(settings.SECRET_KEY, encoding="utf-8")


def applied_migrations(path: Path) -> Migrations:
    """Read without Django, which would set the file's journal mode, and refuse a newer file."""
    if not path.exists() or not path.stat().st_size:
        return set()
    with closing(copies.open_read_only(path)) as database:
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


@contextmanager
def serving() -> Iterator[None]:
    """Any number of servers may hold this. The system lets go of it if one is killed."""
    with closing(_server_lock()) as lock:
        lock.execute("BEGIN")
        lock.execute("SELECT * FROM sqlite_master")
        yield


@contextmanager
def without_a_server() -> Iterator[None]:
    with closing(_server_lock()) as lock:
        try:
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            raise Refusal(
                "The database is damaged or missing, and the server still has it open, so a save "
                "could be lost. Stop the server, and then restore again. Nothing was changed."
            ) from None
        yield


def is_served() -> bool:
    prepare_folder()
    with suppress(Refusal), without_a_server():
        return False
    return True


def _server_lock() -> sqlite3.Connection:
    """An empty database is a shared lock that works alike on every system."""
    return sqlite3.connect(settings.DATA_DIR / "server.lock", timeout=1)


def _require_no_earlier_ledger() -> None:
    """A database that is missing or empty beside its backups is an accident."""
    places = [folder for folder in automatic.backup_folders() if folders.list_backups(folder)]
    if not places:
        return
    found = (backup.path for folder in places for backup in folders.list_backups(folder))
    sound = next(filter(copies.is_sound, found), None)
    way_back = f'Bring back the latest sound one with:\n  napalm-ledger restore "{sound}"'
    raise Refusal(
        f"The database {settings.DATABASE_FILE} is missing or empty, but there are backups of it. "
        f"{way_back if sound else 'None of them is sound.'}\n"
        f"Or, to start afresh, first rename {' and '.join(map(str, places))}."
    )


def _known_migrations() -> Migrations:
    return set(MigrationLoader(None).disk_migrations)


def _edition_of_totals() -> int:
    """SQLite keeps one number for its user in the file's header, and so in every backup."""
    with connection.cursor() as cursor:
        return int(cursor.execute("PRAGMA user_version").fetchone()[0])
