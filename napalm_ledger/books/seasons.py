"""Which season a date is in. The host names some, and calendar years cover the rest."""

from datetime import date, timedelta
from typing import NamedTuple

from django.urls import reverse

from .models import Season


class Period(NamedTuple):
    """A named season, or what the named seasons leave of a year."""

    key: str  # The season's id, or the year.
    name: str
    first: date
    last: date
    without: tuple[tuple[date, date], ...] = ()  # The first and last days of named seasons in it.

    @property
    def is_named(self) -> bool:
        return not self.key.isdigit()

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.key])


class Calendar:
    """The named seasons, read once, to look up many dates."""

    def __init__(self) -> None:
        self.named = [
            Period(str(season.uuid), season.name, season.first, season.last)
            for season in Season.objects.all()
        ]

    def on(self, day: date) -> Period:
        """Return the season that this day belongs to."""
        for season in self.named:
            if season.first <= day <= season.last:
                return season
        return self.year(day.year)

    def year(self, year: int) -> Period:
        """Return a calendar year, less the named seasons that overlap it."""
        first = date(year, 1, 1)
        last = date(year, 12, 31)
        overlapping = [s for s in self.named if s.first <= last and first <= s.last]

        # The year is over as soon as only named seasons are left of it.
        for season in reversed(overlapping):
            if first < season.first <= last <= season.last:
                last = season.first - timedelta(days=1)

        name = f"Rest of {year}" if overlapping else str(year)
        without = tuple((season.first, season.last) for season in overlapping)
        return Period(str(year), name, first, last, without)
