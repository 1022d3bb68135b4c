"""Nights that may be one evening told twice."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from napalm_ledger.engine.names import name_key

from .journal.book import readable_books
from .models import Night, Result


class NightResults(NamedTuple):
    """A night's results in money, by each name's key."""

    night: Night
    nets: dict[str, int]
    is_played: bool = False

    def is_same(self, other: "NightResults") -> bool:
        return (self.night.currency, self.nets) == (other.night.currency, other.nets)

    def clashes_with(self, other: "NightResults") -> bool:
        """One date with a player in common; or the same results, on a date that was misread."""
        if self.night.date == other.night.date:
            return bool(self.nets.keys() & other.nets.keys())
        return not other.is_played and self.nets == other.nets


def results_of(nights: Iterable[Night]) -> list[NightResults]:
    """Open and deleted nights have no stored totals, so they are replayed."""
    by_id = {night.pk: night for night in nights}
    nets: defaultdict[int, dict[str, int]] = defaultdict(dict)
    played = set()
    for pk, key, chips, won in Result.objects.values_list("night", "player__key", "chips", "money"):
        nets[pk][key] = won or 0
        played |= set() if chips is None else {pk}
    for book in readable_books(night for pk, night in by_id.items() if pk not in nets):
        results = book.table.money_won(book.night.chip_value)
        nets[book.night.pk] = {name_key(name): amount for name, amount in results.items()}
        played |= set() if book.table.results else {book.night.pk}
    return [NightResults(night, nets[pk], pk in played) for pk, night in by_id.items()]


def confusable_dates(day: date, *, across_midnight: bool) -> set[date]:
    """Itself, with its day and month swapped, and for a time stamp the days on either side."""
    days = {day}
    with suppress(ValueError):
        days.add(date(day.year, day.day, day.month))
    with suppress(OverflowError):
        days |= {day - timedelta(1), day + timedelta(1)} if across_midnight else set()
    return days


def find_imported_duplicate(night: Night) -> Night | None:
    """A night that has come in since, and that bringing this one back would count twice."""
    later = Night.objects.not_deleted().filter(pk__gt=night.pk, came_with__isnull=False)
    nearby = later.filter(date__in=confusable_dates(night.date, across_midnight=True))
    others = list(nearby.exclude(came_with=night.came_with_id or 0))
    if not others:
        return None
    this, *theirs = results_of([night, *others])
    return next((other.night for other in theirs if other.clashes_with(this)), None)
