"""Recording and correcting entries, and undoing and redoing that."""

from collections.abc import Callable, Sequence

from napalm_ledger.engine.entries import Entry

from ..journal import changes
from ..journal.book import Book
from ..journal.edits import Edit, LaterEntryRefused
from ..models import Night
from ..money.preview import Preview
from .payments import take_back_forgiveness
from .store import store_change
from .write import Submission, write_night


def record_entries(night: Night, submission: Submission, entries: Sequence[Entry]) -> Book:
    """Add entries at the end of the night, as one change."""
    return write_change(night, submission, lambda book: changes.with_entries(book, entries))


def undo(night: Night, submission: Submission) -> Book:
    return write_change(night, submission, changes.with_undo)


def redo(night: Night, submission: Submission) -> Book:
    return write_change(night, submission, changes.with_redo)


def write_change(night: Night, submission: Submission, change: Callable[[Book], Book]) -> Book:
    """Make a write that is one change to the journal, and nothing more."""

    def apply(book: Book) -> Book:
        return store_change(book, change(book), submission.key)

    return write_night(night, submission, apply)


def save_edit(
    night: Night,
    submission: Submission,
    edit: Edit,
    *,
    undo_back: bool = False,
    unforgive: bool = False,
) -> Book:
    """Add to the night, or correct it.

    `undo_back` drops the later play that would no longer fit. `unforgive` takes back the
    forgiveness that the edit would turn against whoever forgave.
    """

    def apply(book: Book) -> Book:
        try:
            after = _with_edit(book, edit)
        except LaterEntryRefused as refusal:
            if not undo_back:
                raise
            after = _with_edit(book, refusal.undoing_back)
        if unforgive:
            take_back_forgiveness(Preview(book, after).forgiveness_conflicts)
        return store_change(book, after, submission.key)

    return write_night(night, submission, apply)


def _with_edit(book: Book, edit: Edit) -> Book:
    if edit.start == len(book.steps):
        return changes.with_entries(book, edit.entries)
    return changes.with_correction(book, edit)
