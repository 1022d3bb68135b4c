"""The backup that follows the closing of a night. A server makes it without the host waiting.

A marker file in the data folder says that one is due, so it is not forgotten if the server is
killed or the backup fails.
"""

import logging
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from django.conf import settings

from .. import storage_problems
from . import automatic, folders

logger = logging.getLogger(__name__)

_MARKER_PREFIX = "backup-due-"
_worker: ThreadPoolExecutor | None = None  # Only a running server has one.


def on_night_closed(**signal_arguments: object) -> None:
    """Back up: on the server's worker if there is one, or else at once."""
    with suppress(OSError):  # Then the backup will most likely fail too, and say why.
        (Path(settings.DATA_DIR) / f"{_MARKER_PREFIX}{uuid4()}").touch()
    if _worker:
        _worker.submit(_back_up)
    else:
        _back_up()


@contextmanager
def backing_up_in_background() -> Iterator[None]:
    """Run a worker for these backups. It begins with any that is due, and leaving waits for it."""
    global _worker
    with ThreadPoolExecutor(max_workers=1) as worker:
        _worker = worker
        try:
            if _markers():
                worker.submit(_back_up)
            yield
        finally:
            _worker = None


def _back_up() -> None:
    # A night that closes during this backup may not be in it, so its marker has to stay.
    markers = _markers()
    try:
        backups = automatic.back_up_to_all_folders(folders.REASON_NIGHT_CLOSED)
        if backups:
            for marker in markers:
                marker.unlink(missing_ok=True)
    except Exception:  # A worker would swallow it.
        logger.exception("The backup failed.")
        storage_problems.record_problem("backup", "The last backup failed. The log says why.")


def _markers() -> list[Path]:
    return list(Path(settings.DATA_DIR).glob(f"{_MARKER_PREFIX}*"))
