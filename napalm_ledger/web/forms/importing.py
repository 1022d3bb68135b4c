"""The host's answers to what a spreadsheet leaves open."""

from typing import Any

from django import forms

from napalm_ledger.books.models.journal import time_zones
from napalm_ledger.engine.names import clean_name
from napalm_ledger.exchange.sheets.answers import Answers
from napalm_ledger.exchange.sheets.headings import ROLES
from napalm_ledger.exchange.sheets.layouts.layout import BY_ROWS, NIGHTS_ACROSS, PLAYERS_ACROSS

from .fields import CurrencyField, refusals_as_errors

MARKS = {*ROLES, "result", "headings"}


def _choice(label: str, *choices: tuple[str, str]) -> forms.ChoiceField:
    return forms.ChoiceField(required=False, label=label, choices=[("", "Not chosen"), *choices])


class AnswersForm(forms.Form):
    """It also takes `mark-<tab>-<line>` for a row or a column, and `as-<name>` for a name."""

    layout = _choice(
        "Layout", *((k, k.capitalize()) for k in (BY_ROWS, PLAYERS_ACROSS, NIGHTS_ACROSS))
    )
    currency = CurrencyField(required=False)
    dates = _choice("Dates", ("dmy", "Day first"), ("mdy", "Month first"))
    year = forms.IntegerField(required=False, label="Earliest year", min_value=1000, max_value=9000)
    decimal = _choice("Decimal mark", (".", "Point"), (",", "Comma"))
    cents = _choice("Results are", ("on", "In cents"), ("no", "Not in cents"))
    zero = _choice("A zero means", ("played", "They played"), ("absent", "They were absent"))
    unbalanced = _choice("Nights that are off", ("keep", "Keep them"), ("skip", "Skip them"))
    encoding = _choice(
        "Letters",
        *{
            "cp1252": "Western, Windows",
            "mac_roman": "Western, old Mac",
            "cp1250": "Central European",
            "cp1251": "Cyrillic",
            "cp932": "Japanese",
        }.items(),
    )
    sheet = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    columns = forms.MultipleChoiceField(required=False, choices=ROLES)
    replace = forms.BooleanField(
        required=False, label="Replace the ledger's nights with the sheet's"
    )
    time_zone = forms.CharField(required=False)

    def clean(self) -> dict[str, Any]:
        cleaned = {name: value for name, value in self.cleaned_data.items() if value}
        if cleaned.get("time_zone") not in time_zones():
            cleaned.pop("time_zone", None)
        if "cents" in cleaned:
            cleaned["cents"] = cleaned["cents"] == "on"
        marks = {line: role for line, role in self._starting("mark-").items() if role in MARKS}
        with refusals_as_errors():
            rename = {old: clean_name(new) for old, new in self._starting("as-").items()}
        return cleaned | {"marks": marks, "rename": rename}

    @property
    def ways(self) -> list[forms.BoundField]:
        """The fields that are shown as they are."""
        return [field for field in self if field.name not in ("sheet", "columns", "time_zone")]

    def answers(self) -> Answers:
        return Answers(**self.cleaned_data) if self.is_valid() else Answers()

    def _starting(self, prefix: str) -> dict[str, str]:
        given = (
            (name, str(self.data[name]).strip()) for name in self.data if name.startswith(prefix)
        )
        return {name.removeprefix(prefix): value for name, value in given if value}
