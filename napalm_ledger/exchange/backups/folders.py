"""Naming, listing and rotating the backups in a folder.

Each name has a sequence number, which gives the order even if the clock goes back.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from . import copies

# Why a backup was made is the last part of its name. These two reasons have rules of their own.
REASON_NIGHT_CLOSED = "night-closed"
REASON_DAMAGED = "damaged"

RECENT_BACKUPS_KEPT = 20
_NAME_PATTERN = re.compile(
    r"ledger-(?:(?P<number>\d{6})-)?(?P<time>\d{8}-\d{6}-\d{6})-(?P<reason>[a-z-]+)\.sqlite3"
)
_TIME_FORMAT = "%Y%m%d-%H%M%S-%f"

_is_sound_cached = cache(copies.is_sound)


class Backup(NamedTuple):
    """A backup file, with the fields in the order that sorts the oldest first."""

    number: int  # Zero for those of version 1.0.0, which were not checked when they were made.
    made_at: datetime
    reason: str
    path: Path

    @property
    def is_usable(self) -> bool:
        """Whether it is a sound copy, as far as is known."""
        if self.reason == REASON_DAMAGED:
            return False
        was_checked_when_made = self.number > 0
        return was_checked_when_made or _is_sound_cached(self.path)


def main_folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def list_backups(folder: Path) -> list[Backup]:
    """Return the folder's backups, the last made first. A folder that cannot be read has none."""
    backups = []
    with suppress(OSError):
        for path in folder.iterdir():
            if backup := _parse_backup_name(path):
                backups.append(backup)
    return sorted(backups, reverse=True)


def latest_backup(folder: Path) -> Backup | None:
    """Return the last usable backup made in the folder."""
    for backup in list_backups(folder):
        if backup.is_usable:
            return backup
    return None


def next_backup_path(folder: Path, reason: str) -> Path:
    last_number = max((backup.number for backup in list_backups(folder)), default=0)
    timestamp = timezone.now().strftime(_TIME_FORMAT)
    return folder / f"ledger-{last_number + 1:06}-{timestamp}-{reason}.sqlite3"


def rotate_backups(folder: Path) -> None:
    """Delete old backups of closed nights, keeping the latest few and the last of each month."""
    backups = [backup for backup in list_backups(folder) if backup.reason == REASON_NIGHT_CLOSED]
    if len(backups) <= RECENT_BACKUPS_KEPT:
        return
    usable_backups = [backup for backup in backups if backup.is_usable]
    months_kept = set()
    for index, backup in enumerate(usable_backups):
        month = (backup.made_at.year, backup.made_at.month)
        is_recent = index < RECENT_BACKUPS_KEPT
        if is_recent or month not in months_kept:
            months_kept.add(month)
        else:
            backup.path.unlink(missing_ok=True)


def _parse_backup_name(path: Path) -> Backup | None:
    match = _NAME_PATTERN.fullmatch(path.name)
    if not match:
        return None
    try:
        made_at = datetime.strptime(match["time"], _TIME_FORMAT).replace(tzinfo=UTC)
    except ValueError:
        return None
    return Backup(int(match["number"] or 0), made_at, match["reason"], path)
