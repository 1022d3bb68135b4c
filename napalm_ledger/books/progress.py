import sys
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def with_progress(items: Iterable[T], doing: str, unit: str = "night") -> Iterable[T]:
    """A bar in a terminal, and nothing when piped."""
    if not (sys.stderr and sys.stderr.isatty()):
        return items
    from tqdm import tqdm  # Only a terminal pays for the import.

    return tqdm(items, doing, leave=False, ncols=72, nrows=20, unit=f" {unit}s")
