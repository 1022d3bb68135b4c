"""The backups that the ledger keeps by itself: in its own folder, and in a second one."""

import filecmp
import logging
import shutil
import sqlite3
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from napalm_ledger.engine.refusal import Refusal

from .. import storage_problems
from ..files import atomic_write
from . import copies, folders

logger = logging.getLogger(__name__)


def back_up(reason: str) -> Path:
    """Back up ahead of a step that cannot be undone, and return the path. Or refuse that step."""
    try:
        return _back_up_to_main_folder(reason)
    except (OSError, sqlite3.Error) as error:
        logger.error("The backup failed: %s", error)
        raise Refusal(
            "Nothing was changed, because the backup that comes first failed. "
            f"{_explain_main_folder_failure(error)}"
        ) from None


def read_fresh_backup() -> bytes:
    """Return a checked backup's content, for a download. It needs no room in the data folder."""
    try:
        with TemporaryDirectory() as scratch:
            return copies.write_backup(Path(scratch) / "backup").read_bytes()
    except (OSError, sqlite3.Error) as error:
        logger.error("The backup failed: %s", error)
        raise Refusal(f"The backup could not be made. {_explain_failure(error)}") from None


def back_up_to_all_folders(reason: str) -> list[Path]:
    """Back up to the main folder and any second one, and return the backups that were made.

    A failure is recorded for the host and not raised, since it must not stop a night closing.
    """
    backups = []
    main_backup = None
    try:
        main_backup = _back_up_to_main_folder(reason)
        backups.append(main_backup)
        folders.rotate_backups(folders.main_folder())
    except copies.DamagedDatabase:  # It is recorded already, and a second copy would be as bad.
        return []
    except (OSError, sqlite3.Error, Refusal) as error:
        logger.error("The backup failed: %s", error)
        storage_problems.record_problem(
            "backup", f"The last backup failed. {_explain_main_folder_failure(error)}"
        )

    if folder := second_folder():
        try:
            backups.append(_back_up_to_second_folder(folder, reason, main_backup))
            storage_problems.clear_problem("second folder")
        except (OSError, sqlite3.Error, Refusal) as error:
            logger.error("The second backup failed: %s", error)
            storage_problems.record_problem(
                "second folder",
                f"The last backup did not reach its second folder. {_explain_failure(error)} "
                f"Check that {folder} is plugged in or connected.",
            )
    return backups


def copy_damaged_database() -> Path:
    """Copy a damaged database and its log to the main folder, byte for byte.

    The copy is there to be salvaged from, and is never offered as a backup.
    """
    folders.main_folder().mkdir(exist_ok=True)
    copy = folders.next_backup_path(folders.main_folder(), folders.REASON_DAMAGED)
    copies.copy_bytes(settings.DATABASE_FILE, copy)
    return copy


def backup_folders() -> list[Path]:
    """Return the main folder, and then the second one if there is one."""
    if folder := second_folder():
        return [folders.main_folder(), folder]
    return [folders.main_folder()]


def second_folder() -> Path | None:
    """Return the folder that NAPALM_LEDGER_BACKUPS names, or else the one that the host chose."""
    if settings.DEMO:
        return None
    name = settings.SECOND_BACKUP_FOLDER or _chosen_folder_name()
    return Path(name).expanduser().absolute() if name else None


def choose_second_folder(folder: Path | None) -> None:
    """Remember where to keep a second copy of each backup. None stops the second copies."""
    if settings.SECOND_BACKUP_FOLDER:
        raise Refusal("NAPALM_LEDGER_BACKUPS names the second folder. Change or unset that.")
    if folder and not folder.is_dir():
        raise Refusal(f"There is no folder {folder}. Make it, or plug it in, first.")
    if folder and folder.resolve() == folders.main_folder().resolve():
        raise Refusal(f"{folder} is the first folder. Choose one on another disk.")
    with atomic_write(_choice_file()) as partial:
        partial.write_text(str(folder.absolute()) if folder else "", encoding="utf-8")
    storage_problems.clear_problem("second folder")


def _back_up_to_main_folder(reason: str) -> Path:
    folders.main_folder().mkdir(exist_ok=True)
    backup = copies.write_backup(folders.next_backup_path(folders.main_folder(), reason))
    storage_problems.clear_problem("backup")
    return backup


def _back_up_to_second_folder(folder: Path, reason: str, main_backup: Path | None) -> Path:
    """Copy the main backup to the folder. If that backup failed, write a fresh one there.

    SQLite's locks are not to be trusted on a network, so copying bytes is preferred.
    """
    if not folder.is_dir():
        raise Refusal("It is not there.")
    target = folders.next_backup_path(folder, reason)
    if main_backup is None:
        return copies.write_backup(target)
    with atomic_write(target) as partial:
        shutil.copyfile(main_backup, partial)
        if not filecmp.cmp(main_backup, partial, shallow=False):
            raise Refusal("The copy there read back wrongly.")
    folders.rotate_backups(folder)
    return target


def _explain_main_folder_failure(error: Exception) -> str:
    return (
        f"{_explain_failure(error)} Check that {folders.main_folder()} can be written to, "
        "and that its disk has room."
    )


def _explain_failure(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{error.strerror or error}."
    if isinstance(error, Refusal):
        return str(error)
    return storage_problems.explain_error(error)


def _chosen_folder_name() -> str:
    try:
        return _choice_file().read_text(encoding="utf-8")
    except (OSError, ValueError):
        return ""


def _choice_file() -> Path:
    return Path(settings.DATA_DIR) / "second-backup-folder"
