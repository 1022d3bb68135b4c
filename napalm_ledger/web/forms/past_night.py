"""A night typed in by its results."""

from typing import Any

from django import forms

from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.models import NightDetails
from napalm_ledger.engine import limits, money
from napalm_ledger.engine.entries import Results
from napalm_ledger.engine.names import name_key
from napalm_ledger.engine.refusal import Refusal

from .fields import CurrencyField, DayField, NameField, NoteField, known_spelling, refusals_beside
from .night import NightDateForm

SPARE_ROWS, FEWEST_ROWS = 3, 10


class PastNightForm(NightDateForm):
    date = DayField()
    currency = CurrencyField()
    title = forms.CharField(required=False, max_length=limits.TITLE_LENGTH)
    note = NoteField(required=False, max_length=limits.NOTE_LENGTH)
    is_off = forms.BooleanField(required=False, label="Keep it, even if it does not add up")

    def __init__(self, data: Any, book: Book | None, usual_currency: str) -> None:
        stored = list((book.table.results or {}).items()) if book else []
        initial: dict[str, Any] = {"currency": usual_currency}
        if book:
            initial = {
                name: getattr(book.night, name) for name in ("date", "currency", "title", "note")
            }
            initial["is_off"] = bool(sum(won for _, won in stored))
        for at, (name, won) in enumerate(stored):
            initial |= {
                f"name-{at}": name,
                f"won-{at}": money.format_plain(won, initial["currency"]),
            }
        super().__init__(data, initial=initial)
        sent = sum(name.startswith("name-") for name in self.data)
        self.count = max(len(stored) + SPARE_ROWS, sent, FEWEST_ROWS)
        for at in range(self.count):
            self.fields[f"name-{at}"] = who = NameField(required=False)
            self.fields[f"won-{at}"] = amount = forms.CharField(required=False, max_length=40)
            who.widget.attrs |= {"list": "players", "aria-label": f"Player {at + 1}"}
            amount.widget.attrs |= {"autocomplete": "off", "aria-label": f"Player {at + 1} won"}

    @property
    def rows(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [(self[f"name-{at}"], self[f"won-{at}"]) for at in range(self.count)]

    @property
    def details(self) -> NightDetails:
        cleaned = self.cleaned_data
        return NightDetails(
            date=cleaned["date"],
            currency=cleaned["currency"],
            title=cleaned["title"],
            note=cleaned["note"],
        )

    def clean(self) -> dict[str, Any]:
        cleaned, amounts = self.cleaned_data, dict[str, int]()
        for at in range(self.count if not self.errors else 0):
            name, won = cleaned[f"name-{at}"], cleaned[f"won-{at}"]
            with refusals_beside(self, f"won-{at}"):
                if bool(name) != bool(won):
                    raise Refusal("Give both a name and an amount, or neither.")
                if name and name_key(name) in map(name_key, amounts):
                    raise Refusal(f"{name} is there twice.")
                amounts |= (
                    {known_spelling(name): money.parse_money(won, cleaned["currency"])}
                    if name
                    else {}
                )
        self.results = Results(amounts, -sum(amounts.values()))
        if not self.errors and not amounts:
            raise forms.ValidationError("Name the players, and what each won or lost.")
        if not self.errors and self.results.unaccounted and not cleaned["is_off"]:
            total = money.format_money(-self.results.unaccounted, cleaned["currency"])
            raise forms.ValidationError(
                f"The amounts add up to {total}, not to zero. A loss takes a minus."
            )
        return cleaned
