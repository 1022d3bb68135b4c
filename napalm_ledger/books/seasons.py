"""Seasons. The host names some, and calendar years cover the nights between them."""

from datetime import date
from typing import NamedTuple

from django.db import transaction
from django.urls import reverse

from napalm_ledger.engine.refusal import Refusal

from .models import Season


class Period(NamedTuple):
    """A named season, or what those leave of a year."""

    key: str  # The season's id, or the year.
    name: str
    first: date
    last: date
    without: tuple[tuple[date, date], ...] = ()

    @property
    def is_named(self) -> bool:
        return not self.key.isdigit()

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.key])


class Calendar:
    def __init__(self) -> None:
        self.named = [Period(str(s.uuid), s.name, s.first, s.last) for s in Season.objects.all()]

    def on(self, day: date) -> Period:
        named = (season for season in self.named if season.first <= day <= season.last)
        return next(named, None) or self.year(day.year)

    def year(self, year: int) -> Period:
        first, last = date(year, 1, 1), date(year, 12, 31)
        taken = tuple((s.first, s.last) for s in self.named if s.first <= last and first <= s.last)
        for start, end in reversed(taken):  # It is over once only named seasons are left of it.
            if first < start <= last <= end:
                last = date.fromordinal(start.toordinal() - 1)
        return Period(str(year), f"Rest of {year}" if taken else str(year), first, last, taken)


@transaction.atomic
def save(season: Season) -> None:
    if season.last < season.first:
        raise Refusal("The last day is before the first.")
    others = Season.objects.exclude(uuid=season.uuid)
    if other := others.filter(first__lte=season.last, last__gte=season.first).first():
        raise Refusal(
            f"{season.name} would overlap {other.name}, which runs from {other.first} "
            f"to {other.last}. Change the days of one of them."
        )
    details = {"name": season.name, "first": season.first, "last": season.last}
    Season.objects.update_or_create(uuid=season.uuid, defaults=details)
