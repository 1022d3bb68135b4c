"""Progress bars for long commands."""

import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def with_progress(items: Iterable[T], description: str, unit: str = "night") -> Iterable[T]:
    """Show a progress bar while the items are iterated, if standard error is a terminal."""
    if not (sys.stderr and sys.stderr.isatty()):
        return items
    from tqdm import tqdm  # Imported late, since it is slow and only a terminal needs it.

    return tqdm(items, description, leave=False, ncols=72, nrows=20, unit=f" {unit}s")
