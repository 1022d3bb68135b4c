"""Writing a file so that it appears whole or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings

from napalm_ledger.engine.refusal import Refusal

DATABASE_PARTS = ("", "-wal", "-shm")


@contextmanager
def whole_file(target: Path) -> Iterator[Path]:
    """Gives a path to write, which then takes the target's place."""
    target = target.resolve()
    if is_the_database(target):
        raise Refusal(f"{target} is the ledger's own database. Choose another file.")
    if target.exists() and not target.is_file():
        raise Refusal(f"{target} is not a plain file. Choose another name.")
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}.")
    with TemporaryDirectory(dir=target.parent, prefix=".partial-") as scratch:
        partial = Path(scratch) / "partial"
        yield partial
        with partial.open("r+b") as file:
            os.fsync(file.fileno())
        partial.replace(target)


def is_the_database(path: Path) -> bool:
    for suffix in DATABASE_PARTS:
        part = Path(f"{settings.DATABASE_FILE}{suffix}")
        if path.resolve() == part.resolve() or (
            path.exists() and part.exists() and path.samefile(part)
        ):
            return True
    return False


def is_sqlite(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(15) == b"SQLite format 3"
