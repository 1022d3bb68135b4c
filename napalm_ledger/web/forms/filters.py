"""Choosing which nights a page covers."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import Any

from django import forms
from django.db.models import Q

from napalm_ledger.books.models import Attendance, Night, Player, Result
from napalm_ledger.books.statistics.scope import CHIPS, Scope, available_units
from napalm_ledger.engine.names import folded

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
    q = forms.CharField(required=False, max_length=200, label="Title, note or month")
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
            uncounted = Attendance.objects.exclude(night__in=Night.objects.closed())
            played, present = (
                rows.filter(player=player).values("night") for rows in (Result.objects, uncounted)
            )
            found &= Q(pk__in=played) | Q(pk__in=present)
        if words := folded(given.get("q", "")).split():
            found &= Q(pk__in=list(_nights_that_say(words)))
        return found


class ScopeForm(DatesForm):
    year = forms.IntegerField(required=False, min_value=1, max_value=9999)

    def scope(self, whose: Q) -> tuple[Scope, list[str]]:
        """With the units that those dates have, so that a year is never shown in one it lacks."""
        self.is_valid()
        dates = Scope(CHIPS, self.cleaned_data.get("first"), self.cleaned_data.get("last"))
        if year := self.cleaned_data.get("year"):
            dates = Scope(CHIPS, date(year, 1, 1), date(year, 12, 31))
        found = available_units(whose & dates.in_dates)
        unit = self.data["unit"] if self.data.get("unit") in found else found[0]
        return dates._replace(unit=unit), found


def _nights_that_say(words: Sequence[str]) -> Iterator[int]:
    """In Python, since SQLite would tell “Jörg” from “jorg”."""
    for pk, day, title, note in Night.objects.values_list("pk", "date", "title", "note"):
        said = folded(f"{title} {note} {day:%A} {day.day} {day:%B %Y} {day}")
        if all(word in said for word in words):
            yield pk
