"""A night's details, and its chip count."""

from copy import copy
from typing import Any

from django import forms

from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.models import Night
from napalm_ledger.engine import counting, limits, money
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.table import Table

from .fields import CountField, CurrencyField, DayField, MoneyField, refusals_beside


class ChipValueForm(forms.Form):
    """The part of a form that says what a chip is worth."""

    chip_value = MoneyField(
        required=False, label="A chip is worth", help_text="Such as 0.25. Blank to play for fun."
    )
    currency = CurrencyField()

    def clean(self) -> dict[str, Any]:
        typed = self.cleaned_data.pop("chip_value", None)
        if typed is not None and (currency := self.cleaned_data.get("currency")):
            with refusals_beside(self, "chip_value"):
                value = money.parse(typed, currency) if typed else 0
                if not 0 <= value <= limits.CHIP_VALUE:
                    most = money.formatted(limits.CHIP_VALUE, currency)
                    raise Refusal(f"A chip can be worth from nothing up to {most}.")
                self.cleaned_data["chip_value"] = value
        return self.cleaned_data


class DetailsForm(ChipValueForm, forms.ModelForm):  # type: ignore[type-arg]
    date = DayField()
    title = forms.CharField(required=False, max_length=limits.TITLE_LENGTH)
    note = forms.CharField(
        required=False, max_length=limits.NOTE_LENGTH, widget=forms.Textarea({"rows": 3})
    )

    class Meta:
        model = Night
        fields = ["date", "title", "note", "chip_value", "currency"]

    def __init__(self, data: Any, book: Book) -> None:
        night = book.night
        typed = money.plain(night.chip_value, night.currency) if night.chip_value else ""
        super().__init__(data, instance=copy(night), initial={"chip_value": typed})
        if book.table.results is not None:
            del self.fields["chip_value"], self.fields["currency"]


class ChipCountForm(forms.Form):
    def __init__(self, *args: Any, table: Table, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.table = table
        self.names = {f"count-{at}": name for at, name in enumerate(table.ring)}
        for field, name in self.names.items():
            self.fields[field] = CountField(min_value=-limits.CHIPS, required=False, label=name)

    @property
    def counted(self) -> dict[str, int]:
        self.is_valid()  # One bad count does not hide the others.
        cleaned = self.cleaned_data if self.is_bound else {}
        return {self.names[field]: count for field, count in cleaned.items() if count is not None}

    @property
    def differences(self) -> dict[str, int]:
        return counting.differences(self.table, self.counted)

    @property
    def has_differences(self) -> bool:
        return any(self.differences.values())

    @property
    def rows(self) -> list[tuple[forms.BoundField, int]]:
        return [(self[field], self.table.stack(name)) for field, name in self.names.items()]
