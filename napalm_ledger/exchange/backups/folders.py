"""A folder of backups. Each name holds its place in the order, since a clock can go back."""

import re
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from . import copies

ROTATED = "night-closed"
ROTATED_KEPT = 20
DAMAGED = "damaged"
_NAME = re.compile(r"ledger-(?:(\d{6})-)?(\d{8}-\d{6}-\d{6})-([a-z-]+)\.sqlite3")
_TIME = "%Y%m%d-%H%M%S-%f"


class Backup(NamedTuple):
    number: int  # Zero for those of version 1.0.0, which were not checked.
    made_at: datetime
    reason: str
    path: Path

    @property
    def counts(self) -> bool:
        return self.reason != DAMAGED and (self.number > 0 or _was_found_sound(self.path))


def main_folder() -> Path:
    return Path(settings.DATA_DIR) / "backups"


def list_backups(folder: Path) -> list[Backup]:
    """The last made comes first."""
    found = []
    with suppress(OSError):
        for path in folder.iterdir():
            with suppress(ValueError):
                if name := _NAME.fullmatch(path.name):
                    made_at = datetime.strptime(name[2], _TIME).replace(tzinfo=UTC)
                    found.append(Backup(int(name[1] or 0), made_at, name[3], path))
    return sorted(found, reverse=True)


def latest_backup(folder: Path) -> Backup | None:
    return next((backup for backup in list_backups(folder) if backup.counts), None)


def next_path(folder: Path, reason: str) -> Path:
    number = max((backup.number for backup in list_backups(folder)), default=0) + 1
    return folder / f"ledger-{number:06}-{timezone.now():{_TIME}}-{reason}.sqlite3"


def rotate(folder: Path) -> None:
    """Keep the latest few, and the last of each month."""
    rotated = [backup for backup in list_backups(folder) if backup.reason == ROTATED]
    if len(rotated) <= ROTATED_KEPT:
        return
    months = set()
    for place, backup in enumerate(backup for backup in rotated if backup.counts):
        month = backup.made_at.year, backup.made_at.month
        if place >= ROTATED_KEPT and month in months:
            backup.path.unlink(missing_ok=True)
        months.add(month)


_was_found_sound = cache(copies.is_sound)
