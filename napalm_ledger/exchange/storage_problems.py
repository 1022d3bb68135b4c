"""What is wrong with the ledger's storage, in words, remembered until it is mended.

It is kept in files beside the database, which may be the very thing that is damaged.
"""

import sqlite3
from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args

from django.conf import settings

Topic = Literal["database", "backup", "second folder"]

LOCKED = "The ledger's database is locked: another program is using it."
DAMAGED = (
    "The ledger's database is damaged, so it cannot be backed up. Save what can be read with "
    "`napalm-ledger export FILE`. Then stop the ledger, and bring back the latest backup with "
    "`napalm-ledger restore FILE`."
)

_unwritten: dict[Topic, str] = {}  # A full disk has no room for the news that it is full.


def record_problem(topic: Topic, words: str) -> None:
    try:
        _file(topic).write_text(words, encoding="utf-8")
    except OSError:
        _unwritten[topic] = words


def clear_problem(topic: Topic) -> None:
    _unwritten.pop(topic, None)
    with suppress(OSError):
        _file(topic).unlink(missing_ok=True)


def current_problems() -> dict[Topic, str]:
    found = {}
    for topic in get_args(Topic):
        with suppress(OSError, ValueError):
            found[topic] = _file(topic).read_text(encoding="utf-8")
    return {topic: words for topic, words in (found | _unwritten).items() if words}


def explain_error(error: Exception) -> str:
    """Why the database could not be used. Damage is remembered too."""
    if is_lock(error):
        return LOCKED
    if is_damage(error):
        record_problem("database", DAMAGED)
        return DAMAGED
    if _code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR):
        return "The computer's disk is full, or cannot be written to. Free some space on it."
    return f"The ledger's database cannot be used: {error}."


def is_lock(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)


def is_damage(error: Exception) -> bool:
    return _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def _code(error: Exception) -> int:
    cause = error if isinstance(error, sqlite3.Error) else error.__cause__
    return getattr(cause, "sqlite_errorcode", 0) & 0xFF


def _file(topic: Topic) -> Path:
    return Path(settings.DATA_DIR) / f"trouble-with-{topic.replace(' ', '-')}.txt"
