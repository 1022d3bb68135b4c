"""What every form for an entry has in common. Each serves for adding and for correcting."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, cast

from django import forms

from napalm_ledger.books.actions.entries import save_edit
from napalm_ledger.books.actions.write import Submission, is_key_used
from napalm_ledger.books.journal import fixes
from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.journal.edits import Edit, LaterEntryRefused
from napalm_ledger.engine.entries import Entry
from napalm_ledger.engine.refusal import Refusal, RefusedEntry
from napalm_ledger.engine.table import Table

from .fields import as_choices


@dataclass(frozen=True)
class EntryPlace:
    """The entries in force that a form stands in for: none, when it adds."""

    book: Book
    start: int
    stop: int

    @property
    def table(self) -> Table:
        return self.book.table_before(self.start)

    @property
    def old(self) -> Sequence[Entry]:
        return self.book.entries[self.start : self.stop]

    @property
    def is_the_present(self) -> bool:
        return self.start == len(self.book.steps)


class EntryForm(forms.Form):
    title: ClassVar[str]
    intro = ""
    button = "Save"
    heading = ""  # In place of the title, where the form can say more.
    makes: ClassVar[Any]  # The type of entry, whose fields the form's are named after.
    blame: ClassVar[str | None] = None  # The field that the engine's refusals go beside.

    def __init__(self, data: Any, spot: EntryPlace, suggested: dict[str, str]) -> None:
        super().__init__(data, initial=dict(suggested))
        self.spot, self.table = spot, spot.table
        for entry in spot.old[:1]:
            self.initial.update({f.name: getattr(entry, f.name) or "" for f in fields(entry)})
        self.prepare()

    def prepare(self) -> None:
        """Fill in the choices and defaults that depend on the table."""

    def offer(self, field: str, names: Iterable[str], nobody: str = "") -> None:
        choices = [("", nobody)] if nobody else []
        cast(forms.ChoiceField, self.fields[field]).choices = choices + as_choices(names)
        if nobody:
            self.initial.setdefault(field, "")

    def entries(self) -> Sequence[Entry]:
        return [self.makes(**{name: value for name, value in self.cleaned_data.items() if value})]

    def placed(self, refusal: Refusal) -> tuple[str | None, str]:
        """The field that a refusal belongs beside, and its message."""
        return (self.blame if isinstance(refusal, RefusedEntry) else None), str(refusal)

    def plain_edit(self) -> Edit:
        return Edit(self.spot.start, self.spot.stop, self.entries())

    @property
    def edit(self) -> Edit:
        """With whatever the host ticked beside the preview."""
        edit = self.plain_edit()
        return (
            fixes.without_count_transfers(self.spot.book, edit)
            if "drop_count" in self.data
            else edit
        )

    def save(self, submission: Submission) -> bool:
        """Save the edit, and return whether it is saved, now or before. If not, add errors."""
        book = self.spot.book
        if is_key_used(book.night, submission.key):
            return True
        try:
            # A stale form would be validated against the wrong table, so that is said first.
            submission.precondition.check(book)
            if self.is_valid():
                save_edit(
                    book.night,
                    submission,
                    self.edit,
                    undo_back="undo_back" in self.data,
                    unforgive="unforgive" in self.data,
                )
        except LaterEntryRefused:
            self.add_error(None, "Nothing was changed: this would not fit what came later.")
        except Refusal as refusal:
            self.add_error(*self.placed(refusal))
        return not self.errors
