"""Putting a backup in the database's place: all of it or nothing, and losing no confirmed write.

The backup is made ready in a scratch file, and only then swapped in, in one step.
"""

import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.db import connection
from django.db.models import Max

from napalm_ledger.books.models import Night
from napalm_ledger.engine.refusal import Refusal

from .. import database, storage_problems
from ..files import DATABASE_PARTS, is_the_database
from . import automatic, copies

# Called last of all on the restored ledger, with the database that it replaces, if there is one.
BeforeSwap = Callable[[Path | None], None]
VERSIONS_IN_AN_ERA = 10**6


def restore(backup: Path, before_swap: BeforeSwap) -> Path | None:
    """Gives where the database that it replaced is kept."""
    _check(backup)
    database.prepare_folder()
    kept: Path | None
    if copies.is_sound(settings.DATABASE_FILE):
        with _made_ready(backup):
            kept = _copy_over_the_database(before_swap)
    else:
        with database.without_a_server(), _made_ready(backup) as ready:
            kept = _replace_the_file(ready, before_swap)
    storage_problems.clear_problem("database")
    return kept


def _check(backup: Path) -> None:
    if not backup.is_file():
        raise Refusal(f"There is no file {backup}.")
    if is_the_database(backup):
        raise Refusal(f"{backup} is the ledger's own database, not a backup of it.")
    if not copies.is_sound(backup):
        raise Refusal(
            f"{backup} is damaged, or is not a backup. (A ledger file or a CSV goes to `import`.)"
        )
    if not any(app == "books" for app, _ in database.applied_migrations(backup)):
        raise Refusal(f"{backup} is a database, but not Napalm Ledger's.")


@contextmanager
def _made_ready(backup: Path) -> Iterator[Path]:
    """An upgraded copy of the backup, which Django uses meanwhile."""
    for left_by_a_kill in settings.DATA_DIR.glob(".restoring-*"):
        shutil.rmtree(left_by_a_kill, ignore_errors=True)
    with TemporaryDirectory(dir=settings.DATA_DIR, prefix=".restoring-") as scratch:
        ready = Path(scratch) / "ready"
        copies.copy(backup, ready)
        connection.close()
        usual, connection.settings_dict["NAME"] = connection.settings_dict["NAME"], ready
        try:
            database.upgrade()
            yield ready
        finally:
            connection.close()
            connection.settings_dict["NAME"] = usual


def _copy_over_the_database(before_swap: BeforeSwap) -> Path:
    """SQLite holds the write lock from the first page copied until the last is committed.

    So the old ledger is kept just after the first page, when no server can add to it any more.
    What is then written to the source, SQLite takes along.
    """
    kept: list[Path] = []

    def after_a_page(status: int, remaining: int, total: int) -> None:
        copies.give_up_if_locked(status, remaining, total)
        if not kept:
            kept.append(automatic.back_up("before-restore"))
            _begin_an_era(kept[0])
            before_swap(kept[0])

    connection.ensure_connection()
    with closing(sqlite3.connect(settings.DATABASE_FILE, timeout=15)) as live:
        connection.connection.backup(live, pages=1, progress=after_a_page)
    return kept[0]


def _replace_the_file(ready: Path, before_swap: BeforeSwap) -> Path | None:
    live, kept = settings.DATABASE_FILE, None
    if live.exists() and (live.stat().st_size or Path(f"{live}-wal").exists()):
        kept = automatic.copy_damaged_database()
    _begin_an_era(live if kept else None)
    before_swap(live if kept else None)
    connection.close()
    if kept:  # Its log must go before the swap. Folded in first, it survives a kill in between.
        with suppress(sqlite3.Error, UnicodeDecodeError), closing(sqlite3.connect(live)) as old:
            old.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for suffix in DATABASE_PARTS[1:]:
        Path(f"{live}{suffix}").unlink(missing_ok=True)
    ready.replace(live)
    return kept


def _begin_an_era(replaced: Path | None) -> None:
    """Put every version above any that a table has seen. The clock serves if that is unknown."""
    eras = [Night.objects.aggregate(era=Max("era", default=0))["era"]]
    if replaced:
        eras += [era for (era,) in copies.readable_rows(replaced, "SELECT era FROM books_night")]
    Night.objects.update(era=max(max(eras) + VERSIONS_IN_AN_ERA, time.time_ns() // 1000))
