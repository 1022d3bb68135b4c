"""The backups that the ledger keeps by itself: in its own folder, and in a second one."""

import filecmp
import logging
import shutil
import sqlite3
from contextlib import suppress
from pathlib import Path

from django.conf import settings

from napalm_ledger.engine.refusal import Refusal

from .. import troubles
from ..files import whole_file
from . import copies, folders

logger = logging.getLogger(__name__)


def keep(reason: str) -> Path:
    folders.own().mkdir(exist_ok=True)
    kept = copies.write(folders.next_path(folders.own(), reason))
    troubles.clear("backup")
    return kept


def keep_as_it_is() -> Path:
    """A damaged database and its log, byte for byte. This never counts as a backup."""
    folders.own().mkdir(exist_ok=True)
    kept = folders.next_path(folders.own(), folders.DAMAGED)
    for suffix in ("", "-wal"):
        if (part := Path(f"{settings.DATABASE_FILE}{suffix}")).exists():
            with whole_file(Path(f"{kept}{suffix}")) as partial:
                shutil.copyfile(part, partial)
    return kept


def keep_in_both(reason: str = folders.ROTATED, **_: object) -> list[Path]:
    """Nothing here may stop a night from closing, so what goes wrong is noted for the host."""
    made = []
    try:
        made.append(keep(reason))
        folders.rotate(folders.own())
    except copies.Damaged:
        return []
    except (OSError, sqlite3.Error, Refusal) as error:
        logger.error("The backup failed: %s", error)
        troubles.note(
            "backup",
            f"The last backup failed. {_why(error)} Check that {folders.own()} can be written to, "
            "and that its disk has room.",
        )
    if second := second_folder():
        try:
            made.append(_keep_in(second, reason, made[0] if made else None))
            troubles.clear("second folder")
        except (OSError, sqlite3.Error, Refusal) as error:
            logger.error("The second backup failed: %s", error)
            troubles.note(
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
    if folder and folder.resolve() == folders.own().resolve():
        raise Refusal(f"{folder} is the first folder. Choose one on another disk.")
    with whole_file(_choice_file()) as partial:
        partial.write_text(str(folder.absolute()) if folder else "", encoding="utf-8")
    troubles.clear("second folder")


def places() -> list[Path]:
    second = second_folder()
    return [folders.own(), *([second] if second else [])]


def _keep_in(folder: Path, reason: str, checked: Path | None) -> Path:
    """SQLite's locks are not to be trusted on a network, so a checked copy goes there as bytes."""
    if not folder.is_dir():
        raise Refusal("It is not there.")
    target = folders.next_path(folder, reason)
    if checked is None:
        return copies.write(target)
    with whole_file(target) as partial:
        shutil.copyfile(checked, partial)
        if not filecmp.cmp(checked, partial, shallow=False):
            raise Refusal("The copy there read back wrongly.")
    folders.rotate(folder)
    return target


def _why(error: Exception) -> str:
    if isinstance(error, OSError):
        return f"{error.strerror or error}."
    return str(error) if isinstance(error, Refusal) else troubles.explain(error)


def _choice_file() -> Path:
    return Path(settings.DATA_DIR) / "second-backup-folder"
