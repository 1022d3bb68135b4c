"""The last thing that happened in a night, in a line."""

from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.models import Change

_LEADS: dict[str, str] = {
    Change.Kind.UNDO: "Undone",
    Change.Kind.REDO: "Redone",
    Change.Kind.CORRECTION: "Corrected",
}


def latest_news(book: Book) -> str:
    change = book.latest_change
    if change and change.kind in _LEADS:
        touched = change.voided if change.kind == Change.Kind.UNDO else change.added
        entries = book.entries_at(touched or change.added + change.voided)
        lead = _LEADS[change.kind] if touched else "Removed" if change.voided else "Put back"
        return f"{lead}: {' '.join(map(book.describe, entries[:4]))}"
    return book.narrate(book.steps[-1]) if book.steps else ""
