"""Making the data folder and its database ready for use."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

from django.conf import settings
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader

from napalm_ledger.books.actions import derived
from napalm_ledger.books.progress import with_progress
from napalm_ledger.books.statistics import totals
from napalm_ledger.engine.refusal import Refusal

from .backups import automatic, copies, folders
from .files import is_missing_or_empty, write_ahead_log_of

_BYTES_NEEDED_TO_OPEN = 100_000  # For the index of the write-ahead log, with some to spare.


class MigrationId(NamedTuple):
    app: str
    name: str


def prepare_database() -> None:
    """Create the database, or bring it up to date after a backup."""
    prepare_data_folder()
    applied = applied_migrations(settings.DATABASE_FILE)
    if not applied:
        _refuse_if_backups_exist()
        upgrade()
    elif applied != _known_migrations() or _stored_totals_edition() != totals.EDITION:
        _back_up_before_upgrade()
        upgrade()


def prepare_if_writable() -> bool:
    """Prepare the database and return True, unless its disk is read-only or full."""
    if not is_missing_or_empty(settings.DATABASE_FILE) and not _can_be_written():
        return False
    try:
        prepare_database()
    except automatic.BackupFailed:  # There is no room for an upgrade.
        return False
    return True


@contextmanager
def prepared_for_reading() -> Iterator[None]:
    """Have the books ready to be read. If nothing can be written, read a copy in memory.

    Even to read a database, Django sets its journal mode, and SQLite makes files beside it.
    """
    if prepare_if_writable():
        yield
        return
    applied_migrations(settings.DATABASE_FILE)  # It refuses a newer version's.
    with in_place_of_the_ledger(":memory:"):
        with closing(copies.open_read_only(settings.DATABASE_FILE)) as original:
            original.backup(connection.connection, progress=copies.give_up_if_locked)
        upgrade()
        yield


@contextmanager
def in_place_of_the_ledger(other_database: Path | str) -> Iterator[None]:
    """Point Django's connection at another database within the block."""
    connection.close()
    live_file = connection.settings_dict["NAME"]
    connection.settings_dict["NAME"] = other_database
    try:
        connection.ensure_connection()
        yield
    finally:
        connection.settings_dict["NAME"] = live_file  # First: Django never closes one in memory.
        connection.close()


def upgrade() -> None:
    """Apply the pending migrations, and rebuild the totals if they are of another edition."""
    executor = MigrationExecutor(connection)
    latest = executor.loader.graph.leaf_nodes()
    pending = executor.migration_plan(latest)
    models_so_far = None
    # One at a time, so that the progress bar moves.
    for step in with_progress(pending, "Preparing the database", unit="step"):
        models_so_far = executor.migrate(latest, plan=[step], state=models_so_far)
    if _stored_totals_edition() != totals.EDITION:
        derived.rebuild_all_totals()
        # Last, so that a rebuild that is cut short begins again.
        with connection.cursor() as cursor:
            cursor.execute(f"PRAGMA user_version = {totals.EDITION:d}")


def checkpoint_if_due() -> None:
    """Merge a long write-ahead log into the database, while no connection can write.

    SQLite's own checkpoints run outside the write lock. Before version 3.51.3, one that races a
    commit can lose that commit: this is its "WAL-reset bug".
    """
    if write_ahead_log_of(settings.DATABASE_FILE).stat().st_size <= settings.WRITE_AHEAD_LOG_BYTES:
        return
    # One connection holds the lock, and another merges: none can do that within a transaction.
    with transaction.atomic(), closing(copies.open_to_write(settings.DATABASE_FILE)) as merger:
        merger.execute("PRAGMA wal_checkpoint(PASSIVE)")


def prepare_data_folder() -> None:
    """Create the data folder, make it private, and store the secret key in it."""
    settings.DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    with suppress(PermissionError):  # The folder may belong to another user.
        settings.DATA_DIR.chmod(0o700)
    if not settings.HAS_STORED_SECRET_KEY:
        settings.SECRET_KEY_FILE.write_text(settings.SECRET_KEY, encoding="utf-8")


def applied_migrations(path: Path) -> set[MigrationId]:
    """Return the migrations that a database file has had. Refuse a file from a newer version.

    The file is read without Django, which would change it by setting its journal mode.
    """
    if is_missing_or_empty(path):
        return set()
    with closing(copies.open_read_only(path)) as database:
        table_names = [name for (name,) in database.execute("SELECT name FROM sqlite_master")]
        if "django_migrations" not in table_names:
            return set()
        rows = database.execute("SELECT app, name FROM django_migrations")
        applied = {MigrationId(app, name) for app, name in rows}
    if not applied.issubset(_known_migrations()):
        raise Refusal(
            f"{path} was written by a newer version of Napalm Ledger, and has been left "
            "untouched. Upgrade Napalm Ledger to open it."
        )
    return applied


def _can_be_written() -> bool:
    try:
        with TemporaryFile(dir=settings.DATA_DIR) as probe:
            probe.write(bytes(_BYTES_NEEDED_TO_OPEN))
    except OSError:
        return False
    return os.access(settings.DATABASE_FILE, os.W_OK)


def _back_up_before_upgrade() -> None:
    try:
        automatic.back_up("before-upgrade")
    except copies.DamagedDatabase:  # What can still be read may be all that the host has.
        connection.close()
        automatic.copy_damaged_database()


def _refuse_if_backups_exist() -> None:
    """Refuse to start a new ledger beside an old one's backups: the database was lost."""
    used_folders = [folder for folder in automatic.backup_folders() if folders.list_backups(folder)]
    if not used_folders:
        return
    if path := _find_sound_backup(used_folders):
        advice = f'Bring back the latest sound one with:\n  napalm-ledger restore "{path}"'
    else:
        advice = "None of them is sound."
    folder_names = " and ".join(str(folder) for folder in used_folders)
    raise Refusal(
        f"The database {settings.DATABASE_FILE} is missing or empty, but there are backups of it. "
        f"{advice}\nOr, to start afresh, first rename {folder_names}."
    )


def _find_sound_backup(backup_folders: list[Path]) -> Path | None:
    for folder in backup_folders:
        for backup in folders.list_backups(folder):
            if copies.is_sound(backup.path):
                return backup.path
    return None


def _known_migrations() -> set[MigrationId]:
    return {MigrationId(app, name) for app, name in MigrationLoader(None).disk_migrations}


def _stored_totals_edition() -> int:
    """Return the edition of the stored totals.

    It is kept in SQLite's `user_version`, which is in the file's header and so in every backup.
    """
    with connection.cursor() as cursor:
        (edition,) = cursor.execute("PRAGMA user_version").fetchone()
    return int(edition)
