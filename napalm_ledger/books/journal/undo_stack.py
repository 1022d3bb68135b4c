"""How changes chain into the undo and redo stacks."""

from collections.abc import Callable
from typing import NamedTuple

from ..models import Change

Kind = Change.Kind


class Links(NamedTuple):
    """A change's version, and the versions that undo and redo would reverse after it."""

    version: int = 0
    next_undo: int | None = None
    next_redo: int | None = None


def links_of(change: Change | None) -> Links:
    return Links(change.version, change.next_undo, change.next_redo) if change else Links()


def links_after(latest: Links, kind: str, links_at: Callable[[int], Links]) -> Links:
    """Work out the links of the next change. `links_at` looks up those of an earlier version.

    Undoing or redoing a change returns that stack to where it stood just before the change.
    """
    version = latest.version + 1
    match kind:
        case Kind.PLAY | Kind.CORRECTION:
            return Links(version, next_undo=version)
        case Kind.UNDO:
            before = links_at(latest.next_undo - 1) if latest.next_undo else Links()
            return Links(version, next_undo=before.next_undo, next_redo=version)
        case Kind.REDO:
            before = links_at(latest.next_redo - 1) if latest.next_redo else Links()
            return Links(version, next_undo=version, next_redo=before.next_redo)
    return Links(version)  # The set-up cannot be undone.
