"""A night typed in by its results."""

from typing import NamedTuple

from django import forms

from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.models import NightDetails
from napalm_ledger.engine import limits, money
from napalm_ledger.engine.entries import Results
from napalm_ledger.engine.names import name_key
from napalm_ledger.engine.refusal import Refusal

from .fields import (
    CurrencyField,
    DayField,
    FormData,
    NameField,
    NoteField,
    known_spelling,
    refusals_as_form_errors,
)
from .night import NightDateForm

SPARE_ROWS = 3
FEWEST_ROWS = 10


class ResultRow(NamedTuple):
    name: forms.BoundField
    won: forms.BoundField


class PastNightForm(NightDateForm):
    date = DayField()
    currency = CurrencyField()
    title = forms.CharField(required=False, max_length=limits.TITLE_LENGTH)
    note = NoteField(required=False, max_length=limits.NOTE_LENGTH)
    is_off = forms.BooleanField(required=False, label="Keep it, even if it does not add up")

    def __init__(self, data: FormData | None, book: Book | None, usual_currency: str) -> None:
        super().__init__(
            data, initial=_stored_values(book) if book else {"currency": usual_currency}
        )
        stored_rows = len(book.table.results or {}) if book else 0
        sent_rows = sum(field.startswith("name-") for field in self.data)
        self.row_count = max(stored_rows + SPARE_ROWS, sent_rows, FEWEST_ROWS)
        for index in range(self.row_count):
            self._add_row(index)

    def _add_row(self, index: int) -> None:
        name = NameField(required=False)
        name.widget.attrs |= {"list": "players", "aria-label": f"Player {index + 1}"}
        self.fields[f"name-{index}"] = name

        won = forms.CharField(required=False, max_length=40)
        won.widget.attrs |= {"autocomplete": "off", "aria-label": f"Player {index + 1} won"}
        self.fields[f"won-{index}"] = won

    @property
    def rows(self) -> list[ResultRow]:
        return [
            ResultRow(self[f"name-{index}"], self[f"won-{index}"])
            for index in range(self.row_count)
        ]

    @property
    def details(self) -> NightDetails:
        cleaned = self.cleaned_data
        return NightDetails(
            date=cleaned["date"],
            currency=cleaned["currency"],
            title=cleaned["title"],
            note=cleaned["note"],
        )

    def clean(self) -> dict[str, object]:
        cleaned = self.cleaned_data
        if self.errors:
            return cleaned
        amounts = self._parse_rows()
        if self.errors:
            return cleaned
        if not amounts:
            raise forms.ValidationError("Name the players, and what each won or lost.")

        total = sum(amounts.values())
        if total and not cleaned["is_off"]:
            formatted = money.format_money(total, cleaned["currency"])
            raise forms.ValidationError(
                f"The amounts add up to {formatted}, not to zero. A loss takes a minus."
            )
        self.results = Results(amounts, unaccounted=-total)
        return cleaned

    def _parse_rows(self) -> dict[str, int]:
        """Return what each player won. A row that cannot be read gets an error instead."""
        amounts: dict[str, int] = {}
        for index in range(self.row_count):
            name = self.cleaned_data[f"name-{index}"]
            won = self.cleaned_data[f"won-{index}"]
            if not name and not won:
                continue
            with refusals_as_form_errors(self, f"won-{index}"):
                if not name or not won:
                    raise Refusal("Give both a name and an amount, or neither.")
                if any(name_key(name) == name_key(earlier) for earlier in amounts):
                    raise Refusal(f"{name} is there twice.")
                amount = money.parse_money(won, self.cleaned_data["currency"])
                amounts[known_spelling(name)] = amount
        return amounts


def _stored_values(book: Book) -> dict[str, object]:
    """Return the form's initial values for a night that is being changed."""
    night = book.night
    amounts = book.table.results or {}
    values: dict[str, object] = {
        "date": night.date,
        "currency": night.currency,
        "title": night.title,
        "note": night.note,
        "is_off": sum(amounts.values()) != 0,
    }
    for index, (name, won) in enumerate(amounts.items()):
        values[f"name-{index}"] = name
        values[f"won-{index}"] = money.format_plain(won, night.currency)
    return values
