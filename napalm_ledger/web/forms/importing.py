"""The host's answers to what a spreadsheet leaves open."""

from collections.abc import Sequence

from django import forms

from napalm_ledger.exchange.sheets.answers import Answers
from napalm_ledger.exchange.sheets.grid import Row, column_letters
from napalm_ledger.exchange.sheets.headings import ROLES

from .fields import CurrencyField

_AS_SHOWN = ("", "As the sheet shows")
MOST_COLUMNS_ASKED = 40


class AnswersForm(forms.Form):
    currency = CurrencyField(required=False)
    dates = forms.ChoiceField(
        required=False, choices=[_AS_SHOWN, ("dmy", "Day first"), ("mdy", "Month first")]
    )
    decimal = forms.ChoiceField(
        required=False, label="Decimal mark", choices=[_AS_SHOWN, (".", "Point"), (",", "Comma")]
    )
    cents = forms.BooleanField(required=False, label="The results are in cents")
    columns = forms.MultipleChoiceField(required=False, choices=ROLES)

    def answers(self) -> Answers:
        self.is_valid()
        return Answers(**{name: value for name, value in self.cleaned_data.items() if value})


def column_rows(header: Row, roles: Sequence[str]) -> list[tuple[str, str]]:
    """Each column's heading, and the role that it is read in."""
    width = min(max(len(header.texts), len(roles)), MOST_COLUMNS_ASKED)
    return [
        (f"{column_letters(at)}: {header.at(at).text[:30]}", roles[at] if roles[at:] else "skip")
        for at in range(width)
    ]
