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
POLL_SECONDS = 20
logger = logging.getLogger(__name__)


def is_a_night_in_play() -> bool:
    """Whether an open night has changed recently enough not to count as abandoned."""
    recent_changes = Change.objects.filter(at__gt=timezone.now() - ABANDONED_AFTER)
    try:
        return recent_changes.filter(night__in=Night.objects.open()).exists()
    except DatabaseError:
        return False


def keep_awake_during_play(sleep: Callable[[float], None] = time.sleep) -> None:
    """Prevent sleep whenever a night is in play. This never returns, so give it a thread."""
    while True:
        sleep(POLL_SECONDS)
        if is_a_night_in_play():
            with _prevent_sleep():
                while is_a_night_in_play():
                    sleep(POLL_SECONDS)


def _prevent_sleep() -> AbstractContextManager[object]:
    from wakepy import keep  # Imported late, since most starts never need it.

    # A Windows laptop with Modern Standby sleeps as soon as its screen is off.
    mode = keep.presenting if sys.platform == "win32" else keep.running
    return mode(on_fail=lambda _: logger.info("This computer cannot be kept awake."))
