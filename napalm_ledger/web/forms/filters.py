"""Choosing which nights a page covers."""

import re
from collections.abc import Sequence
from datetime import date
from typing import Any

from django import forms
from django.db.models import Q

from napalm_ledger.books.models import Attendance, Night, Player, Result
from napalm_ledger.books.statistics.scope import Scope

from .fields import DayField


class DatesForm(forms.Form):
    """A field with a mistake says so, and filters nothing."""

    first = DayField(required=False, label="From")
    last = DayField(required=False, label="To")

    def clean(self) -> dict[str, Any]:
        first, last = self.cleaned_data.get("first"), self.cleaned_data.get("last")
        if first and last and last < first:
            self.add_error("last", "This is before the first date.")
        return self.cleaned_data


class NightFilterForm(DatesForm):
    q = forms.CharField(required=False, max_length=200, label="Title or note")
    player = forms.ModelChoiceField(
        Player.objects.all(), required=False, to_field_name="uuid", empty_label="Anyone"
    )
    field_order = ["q", "player"]

    def condition(self) -> Q:
        self.is_valid()
        lookups = {"first": "date__gte", "last": "date__lte"}
        given = {name: value for name, value in self.cleaned_data.items() if value}
        found = Q(**{lookup: given[name] for name, lookup in lookups.items() if name in given})
        if player := given.get("player"):
            # Attendance outlives an arrival that was undone, so results speak where there are any.
            uncounted = Attendance.objects.exclude(night__in=Night.objects.counted())
            played, present = (
                rows.filter(player=player).values("night") for rows in (Result.objects, uncounted)
            )
            found &= Q(pk__in=played) | Q(pk__in=present)
        # SQLite's own LIKE would tell “Jörg” from “JÖRG”.
        for word in map(re.escape, given.get("q", "").split()):
            found &= Q(title__iregex=word) | Q(note__iregex=word)
        return found


class ScopeForm(DatesForm):
    year = forms.IntegerField(required=False, min_value=1, max_value=9999)

    def scope(self, units: Sequence[str]) -> Scope:
        self.is_valid()
        unit = self.data["unit"] if self.data.get("unit") in units else units[0]
        if year := self.cleaned_data.get("year"):
            return Scope(unit, date(year, 1, 1), date(year, 12, 31))
        return Scope(unit, self.cleaned_data.get("first"), self.cleaned_data.get("last"))
