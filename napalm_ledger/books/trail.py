"""How changes chain into the undo and redo stacks."""

from collections.abc import Callable

from .models import Change

Kind = Change.Kind


def link(change: Change, latest: Change | None, earlier: Callable[[int], Change | None]) -> None:
    """Give a change its version and its place in both stacks.

    Undoing or redoing a change returns that stack to where it stood just before it.
    """
    change.version = latest.version + 1 if latest else 1
    if change.kind == Kind.UNDO:
        before = earlier(latest.next_undo - 1) if latest and latest.next_undo else None
        change.next_undo = before.next_undo if before else None
        change.next_redo = change.version
    elif change.kind == Kind.REDO:
        before = earlier(latest.next_redo - 1) if latest and latest.next_redo else None
        change.next_undo = change.version
        change.next_redo = before.next_redo if before else None
    elif change.kind != Kind.SETUP:
        change.next_undo = change.version
