"""Choosing which nights a page covers."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import cached_property
from typing import Any

from django import forms
from django.db.models import Q
from django.http import QueryDict

from napalm_ledger.books.models import Attendance, Night, Player, Result
from napalm_ledger.books.statistics.scope import CHIPS, Scope, available_units
from napalm_ledger.engine.names import folded

from .fields import DayField


class DateRangeForm(forms.Form):
    """The dates of a filter. A field with a mistake shows its error, and filters nothing."""

    first = DayField(required=False, label="From")
    last = DayField(required=False, label="To")

    def clean(self) -> dict[str, Any]:
        first = self.cleaned_data.get("first")
        last = self.cleaned_data.get("last")
        if first and last and last < first:
            self.add_error("last", "This is before the first date.")
        return self.cleaned_data


class NightFilterForm(DateRangeForm):
    """Searching the list of nights."""

    q = forms.CharField(required=False, max_length=200, label="Title, note or month")
    player = forms.ModelChoiceField(
        Player.objects.all(), required=False, to_field_name="uuid", empty_label="Anyone"
    )
    field_order = ["q", "player"]

    def condition(self) -> Q:
        """Return a filter for the nights that match every valid field."""
        self.is_valid()  # Fills in `cleaned_data`.
        condition = Q()
        if first := self.cleaned_data.get("first"):
            condition &= Q(date__gte=first)
        if last := self.cleaned_data.get("last"):
            condition &= Q(date__lte=last)
        if player := self.cleaned_data.get("player"):
            condition &= _nights_of(player)
        if words := folded(self.cleaned_data.get("q", "")).split():
            condition &= Q(pk__in=list(_search_night_ids(words)))
        return condition


class ScopeForm(DateRangeForm):
    """The dates and the unit of the statistics, for the group or for one player."""

    year = forms.IntegerField(required=False, min_value=1, max_value=9999)

    def __init__(self, data: QueryDict, player: Player | None = None) -> None:
        super().__init__(data)
        self.player = player

    @cached_property
    def scope(self) -> Scope:
        """The chosen dates, in the chosen unit if they have results in it, or else in their own."""
        chosen_unit = self.data.get("unit", "")
        unit = chosen_unit if chosen_unit in self.units else self.units[0]
        return self._dates._replace(unit=unit)

    @cached_property
    def units(self) -> list[str]:
        """The units that the chosen dates have results in."""
        of_player = Q(player=self.player) if self.player else Q()
        return available_units(of_player & self._dates.in_dates)

    @property
    def _dates(self) -> Scope:
        """The chosen dates, as a scope whose unit is still to be decided."""
        self.is_valid()  # Fills in `cleaned_data`.
        if year := self.cleaned_data.get("year"):
            return Scope(CHIPS, date(year, 1, 1), date(year, 12, 31))
        return Scope(CHIPS, self.cleaned_data.get("first"), self.cleaned_data.get("last"))


def _nights_of(player: Player) -> Q:
    """Return a filter for the nights that a player took part in.

    Attendance outlives an arrival that was undone, so it is used only for nights with no results.
    """
    results = Result.objects.filter(player=player)
    attendance = Attendance.objects.filter(player=player).exclude(night__in=Night.objects.closed())
    return Q(pk__in=results.values("night")) | Q(pk__in=attendance.values("night"))


def _search_night_ids(words: Sequence[str]) -> Iterator[int]:
    """Yield the id of each night that has all these words in its title, note or date.

    The search runs in Python, since SQLite would not find “Jörg” by “jorg”.
    """
    for night_id, day, title, note in Night.objects.values_list("pk", "date", "title", "note"):
        text = folded(f"{title} {note} {day:%A} {day.day} {day:%B %Y} {day}")
        if all(word in text for word in words):
            yield night_id
