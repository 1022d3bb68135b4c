"""A night's details, and its chip count."""

from copy import copy
from datetime import date
from typing import Any, cast

from django import forms
from django.http import QueryDict
from django.utils import timezone

from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.models import Night, NightDetails
from napalm_ledger.books.models.journal import is_unlikely_date
from napalm_ledger.engine import counting, limits, money
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.table import Table

from .fields import CountField, CurrencyField, DayField, MoneyField, NoteField, refusals_beside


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
                value = money.parse_money(typed, currency) if typed else 0
                if not 0 <= value <= limits.CHIP_VALUE:
                    most = money.format_money(limits.CHIP_VALUE, currency)
                    raise Refusal(f"A chip can be worth from nothing up to {most}.")
                self.cleaned_data["chip_value"] = value
        return self.cleaned_data


class NightDateForm(forms.Form):
    """The part of a form that asks, once, about a date that looks like a slip."""

    odd_date = ""

    def clean_date(self) -> date | None:
        day: date | None = self.cleaned_data["date"]
        is_new = day and day.isoformat() not in (
            str(self.initial.get("date")),
            self.data.get("odd_date"),
        )
        if day and is_unlikely_date(day, timezone.now().date()):
            self.odd_date = day.isoformat()
            if is_new:
                raise forms.ValidationError(
                    f"Is {day.day} {day:%B} {day.year:04} right? If it is, save again."
                )
        return day


class StarForm(forms.Form):
    deal = forms.IntegerField(widget=forms.HiddenInput)
    is_on = forms.BooleanField(required=False)
    caption = forms.CharField(
        required=False,
        max_length=limits.TITLE_LENGTH,
        label="A line about it",
        help_text="Guests and the recap will show this line.",
    )


class DetailsForm(NightDateForm, ChipValueForm, forms.ModelForm):  # type: ignore[type-arg]
    """It sends what it showed too, so that a field that was left alone writes over nothing."""

    MONEY = ("chip_value", "currency", "round_to")

    date = DayField()
    title = forms.CharField(required=False, max_length=limits.TITLE_LENGTH)
    note = NoteField(required=False, max_length=limits.NOTE_LENGTH)
    round_to = MoneyField(
        required=False, label="Settle in steps of", help_text="Such as 1. Blank to settle exactly."
    )

    class Meta:
        model = Night
        fields = ["date", "title", "note", "chip_value", "currency", "round_to"]

    def __init__(self, data: QueryDict, book: Book) -> None:
        night = book.night
        self.stored = {name: str(getattr(night, name)) for name in self.Meta.fields}
        for name in ("chip_value", "round_to"):
            amount = getattr(night, name)
            self.stored[name] = money.format_plain(amount, night.currency) if amount else ""
        self.typed = {
            name: str(data[name])
            for name, stored in self.stored.items()
            if name in data and data[name] != data.get(f"was-{name}", stored)
        }
        bound = self.stored | self.typed if data else None
        if bound:
            bound["odd_date"] = data.get("odd_date", "")
        super().__init__(bound, instance=copy(night), initial=self.stored)
        if book.table.results is not None:
            for name in self.MONEY:
                del self.fields[name]

    def clean(self) -> dict[str, Any]:
        cleaned = super().clean()
        typed = cleaned.pop("round_to", None)
        if typed is not None and (currency := cleaned.get("currency")):
            with refusals_beside(self, "round_to"):
                step = money.parse_money(typed, currency) if typed else 0
                if step < 0:
                    raise Refusal("A step cannot be below zero.")
                cleaned["round_to"] = step
        return cleaned

    @property
    def changes_money(self) -> bool:
        return any(name in self.typed for name in self.MONEY)

    @property
    def details(self) -> NightDetails:
        """A new currency gives the other amounts a new meaning, so money goes together."""
        wanted = [*self.typed, *(self.MONEY if self.changes_money else ())]
        details = {name: value for name, value in self.cleaned_data.items() if name in wanted}
        return cast(NightDetails, details)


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
