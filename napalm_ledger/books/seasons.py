"""Which season a date is in. The host names some, and calendar years cover the rest."""

from datetime import date, timedelta
from functools import cache
from typing import NamedTuple

from django.urls import reverse

from .models import Season


class Period(NamedTuple):
    """The dates that standings cover: a season, all time, or dates that the reader chose.

    A season is a named one, or what the named ones leave of a year.
    """

    key: str  # A named season's id, a year, or "all". Blank for chosen dates.
    name: str
    first: date = date.min
    last: date = date.max
    without: tuple[tuple[date, date], ...] = ()  # The first and last days of named seasons in it.

    @property
    def is_season(self) -> bool:
        return self.key not in ("", ALL_TIME.key)

    @property
    def is_named(self) -> bool:
        return self.is_season and not self.key.isdigit()

    def covers(self, day: date) -> bool:
        for first, last in self.without:
            if first <= day <= last:
                return False
        return self.first <= day <= self.last

    def get_absolute_url(self) -> str:
        return reverse("season", args=[self.key])


ALL_TIME = Period("all", "All time")


class Calendar:
    """The named seasons, read once, to look up many dates."""

    def __init__(self) -> None:
        self.named = [
            Period(str(season.uuid), season.name, season.first, season.last)
            for season in Season.objects.all()
        ]
        self.year = cache(self._year)

    def on(self, day: date) -> Period:
        """Return the season that this day belongs to."""
        for season in self.named:
            if season.first <= day <= season.last:
                return season
        return self.year(day.year)

    def _year(self, year: int) -> Period:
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
