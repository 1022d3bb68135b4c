"""Fields that several forms share."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from django import forms

from napalm_ledger.books.players import find_player
from napalm_ledger.engine import limits, money
from napalm_ledger.engine.names import clean_name
from napalm_ledger.engine.refusal import Refusal

PILLS = {"class": "pills"}


@contextmanager
def refusals_as_errors() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from None


@contextmanager
def refusals_beside(form: forms.BaseForm, field: str | None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, str(refusal))


def known_spelling(name: str) -> str:
    player = find_player(name)
    return player.name if player else name


def as_choices(names: Iterable[str]) -> list[tuple[str, str]]:
    return [(name, name) for name in names]


class NameField(forms.CharField):
    widget = forms.TextInput(attrs={"autocomplete": "off", "autocapitalize": "words"})

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        with refusals_as_errors():
            return clean_name(typed) if typed else ""


class NoteField(forms.CharField):
    widget = forms.Textarea({"rows": 3})

    def to_python(self, value: Any) -> str:
        """A browser counts a line break as one character, and then sends two."""
        return (super().to_python(value) or "").replace("\r\n", "\n")


class PickField(forms.ChoiceField):
    """One of a few choices, shown as a row of pills."""

    widget = forms.RadioSelect(attrs=PILLS)
    default_error_messages = {
        "required": "Choose one.",
        "invalid_choice": "%(value)s cannot be chosen here.",
    }


class CountField(forms.IntegerField):
    widget = forms.NumberInput(attrs={"inputmode": "numeric"})

    def __init__(self, *, min_value: int = 1, max_value: int = limits.CHIPS, **kwargs: Any) -> None:
        wrong = f"Give a whole number from {min_value:,} to {max_value:,}."
        messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), wrong)
        if min_value < 0:  # A tablet's keypad for numbers has no minus sign.
            kwargs["widget"] = forms.TextInput(attrs={"autocomplete": "off"})
        super().__init__(
            min_value=min_value, max_value=max_value, error_messages=messages, **kwargs
        )

    def to_python(self, value: Any) -> int | None:
        return super().to_python(re.sub("[−–—]", "-", value) if isinstance(value, str) else value)


class DayField(forms.DateField):
    widget = forms.DateInput(attrs={"type": "date"}, format="%Y-%m-%d")
    input_formats = ["%Y-%m-%d"]
    default_error_messages = {"invalid": "Write the date like 2026-03-06."}


class CurrencyField(forms.CharField):
    widget = forms.TextInput(attrs={"list": "currencies", "autocapitalize": "characters"})

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        with refusals_as_errors():
            return money.clean_currency(typed) if typed else ""


class MoneyField(forms.CharField):
    """Cleans to text unless it is told its currency, which another field may hold."""

    widget = forms.TextInput(attrs={"inputmode": "decimal", "autocomplete": "off"})

    def __init__(self, currency: str | None = None, **kwargs: Any) -> None:
        super().__init__(max_length=40, **kwargs)
        self.currency = currency

    def clean(self, value: Any) -> Any:
        typed = super().clean(value)
        with refusals_as_errors():
            return money.parse_money(typed, self.currency) if self.currency and typed else typed
