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


def after(latest: Links, kind: str, earlier: Callable[[int], Links]) -> Links:
    """Undoing or redoing a change returns that stack to where it stood just before it."""
    version = latest.version + 1
    match kind:
        case Kind.PLAY | Kind.CORRECTION:
            return Links(version, version)
        case Kind.UNDO:
            before = earlier(latest.next_undo - 1) if latest.next_undo else Links()
            return Links(version, before.next_undo, version)
        case Kind.REDO:
            before = earlier(latest.next_redo - 1) if latest.next_redo else Links()
            return Links(version, version, before.next_redo)
    return Links(version)
