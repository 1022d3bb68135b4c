"""Keeping the computer awake while a night is being played."""

import logging
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import timedelta

from django.db import DatabaseError
from django.utils import timezone

from napalm_ledger.books.models import Change, Night

ABANDONED_AFTER = timedelta(hours=3)
logger = logging.getLogger(__name__)


def is_being_played() -> bool:
    recent = Change.objects.filter(at__gt=timezone.now() - ABANDONED_AFTER)
    try:
        return recent.filter(night__in=Night.objects.open()).exists()
    except DatabaseError:
        return False


def keep_awake_during_play(pause: Callable[[float], None] = time.sleep) -> None:
    """Runs for as long as the server does, on a thread of its own."""
    while True:
        pause(20)
        if is_being_played():
            with _awake():
                while is_being_played():
                    pause(20)


def _awake() -> AbstractContextManager[object]:
    from wakepy import keep  # Only a night at the table pays for the import.

    # A Windows laptop with Modern Standby sleeps as soon as its screen is off.
    mode = keep.presenting if sys.platform == "win32" else keep.running
    return mode(on_fail=lambda _: logger.info("This computer cannot be kept awake."))
