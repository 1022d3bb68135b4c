"""The backups that the ledger keeps by itself: in its own folder, and in a second one."""

import filecmp
import logging
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from napalm_ledger.engine.refusal import Refusal

from .. import storage_problems
from ..files import whole_file
from . import copies, folders

logger = logging.getLogger(__name__)


def back_up(reason: str) -> Path:
    folders.main_folder().mkdir(exist_ok=True)
    kept = copies.write_backup(folders.next_path(folders.main_folder(), reason))
    storage_problems.clear_problem("backup")
    return kept


def copy_damaged_database() -> Path:
    """A damaged database and its log, byte for byte. This never counts as a backup."""
    folders.main_folder().mkdir(exist_ok=True)
    kept = folders.next_path(folders.main_folder(), folders.DAMAGED)
    for suffix in ("", "-wal"):
        if (part := Path(f"{settings.DATABASE_FILE}{suffix}")).exists():
            with whole_file(Path(f"{kept}{suffix}")) as partial:
                shutil.copyfile(part, partial)
    return kept


def back_up_to_all_folders(reason: str = folders.ROTATED, **_: object) -> list[Path]:
    """Nothing here may stop a night from closing, so what goes wrong is noted for the host."""
    made = []
    try:
        made.append(back_up(reason))
        folders.rotate(folders.main_folder())
    except copies.DamagedDatabase:
        return []
    except (OSError, sqlite3.Error, Refusal) as error:
        logger.error("The backup failed: %s", error)
        storage_problems.record_problem(
            "backup",
            f"The last backup failed. {_why(error)} Check that {folders.main_folder()} "
            "can be written to, and that its disk has room.",
        )
    if second := second_folder():
        try:
            made.append(_keep_in(second, reason, made[0] if made else None))
            storage_problems.clear_problem("second folder")
        except (OSError, sqlite3.Error, Refusal) as error:
            logger.error("The second backup failed: %s", error)
            storage_problems.record_problem(
                "second folder",
                f"The last backup did not reach its second folder. {_why(error)} "
                f"Check that {second} is plugged in or connected.",
            )
    return made


def second_folder() -> Path | None:
    named = settings.SECOND_BACKUP_FOLDER
    with suppress(OSError, ValueError):
        named = named or _choice_file().read_text(encoding="utf-8")
    return Path(named).expanduser().absolute() if named and not settings.DEMO else None


def choose_second_folder(folder: Path | None) -> None:
    if settings.SECOND_BACKUP_FOLDER:
        raise Refusal("NAPALM_LEDGER_BACKUPS names the second folder. Change or unset that.")
    if folder and not folder.is_dir():
        raise Refusal(f"There is no folder {folder}. Make it, or plug it in, first.")
    if folder and folder.resolve() == folders.main_folder().resolve():
        raise Refusal(f"{folder} is the first folder. Choose one on another disk.")
    with whole_file(_choice_file()) as partial:
        partial.write_text(str(folder.absolute()) if folder else "", encoding="utf-8")
    storage_problems.clear_problem("second folder")


def backup_folders() -> list[Path]:
    second = second_folder()
    return [folders.main_folder(), *([second] if second else [])]


def _keep_in(folder: Path, reason: str, checked: Path | None) -> Path:
    """SQLite's locks are not to be trusted on a network, so a checked copy goes there as bytes."""
    if not folder.is_dir():
        raise Refusal("It is not there.")
    target = folders.next_path(folder, reason)
    if checked is None:
        return copies.write_backup(target)
    with whole_file(target) as partial:
        shutil.copyfile(checked, partial)
        if not filecmp.cmp(checked, partial, shallow=False):
            raise Refusal("The copy there read back wrongly.")
    folders.rotate(folder)
    return target


def _why(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{error.strerror or error}."
    return str(error) if isinstance(error, Refusal) else storage_problems.explain_error(error)


def _choice_file() -> Path:
    return Path(settings.DATA_DIR) / "second-backup-folder"
