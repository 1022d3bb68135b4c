"""Giving a year to dates that have none, from their order in the sheet.

A sheet runs oldest first or newest first, and a new year starts where its dates wrap round.
A *stray* is a night that is out of that order, such as one that was added late.
"""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from itertools import combinations, pairwise
from statistics import median
from typing import NamedTuple

LEAP_YEAR = 2000  # Stands in for an unknown year, since it has every day.
_YEAR = 366
_MOST_STRAYS = 2
_MOST_SUSPECTS = 24  # Every pair of them is tried.
# Days between two nights.
_NEAR = 45
_SHORT_GAP = 92
_LONGEST_GAP_OVER_NEW_YEAR = 183
_LONGEST_LIKELY_GAP = 270

# Each date's place in time, by its index, in days from a New Year. Every year counts 366.
Timeline = dict[int, int]


class Years(NamedTuple):
    after_earliest: list[int]  # For each date, how many years it comes after the earliest.
    strays: Collection[int] = ()  # Their indexes.


def infer_years(dates: Sequence[date]) -> Years | None:
    """Work out the years of dates that are given in `LEAP_YEAR`. None if they are in no order."""
    days = [(day - date(LEAP_YEAR, 1, 1)).days for day in dates]
    forwards = list(range(len(days)))
    directions = [forwards, forwards[::-1]]

    timelines = [timeline for order in directions if (timeline := _build_timeline(days, order))]
    as_listed = min(timelines, key=_has_unlikely_gap, default=None)
    if as_listed and not _hides_a_stray(as_listed):
        return _to_years(as_listed)

    for number in range(1, _MOST_STRAYS + 1):
        readings = [each for order in directions for each in _read_with_strays(days, order, number)]
        if readings:
            shortest = min(readings, key=lambda reading: _span(reading.timeline))
            return _to_years(shortest.timeline, shortest.strays)
    return _to_years(as_listed) if as_listed else None


class _Reading(NamedTuple):
    timeline: Timeline
    strays: Collection[int]


def _build_timeline(days: Sequence[int], order: Sequence[int]) -> Timeline | None:
    """Put each date after the one before it in `order`. None if one is plainly earlier."""
    timeline = {order[0]: days[order[0]]}
    for earlier, later in pairwise(order):
        gap = (days[later] - days[earlier]) % _YEAR
        if days[later] < days[earlier] and gap > _LONGEST_GAP_OVER_NEW_YEAR:
            return None
        timeline[later] = timeline[earlier] + gap
    return timeline


def _hides_a_stray(timeline: Timeline) -> bool:
    """Whether a timeline reaches into a further year only for the sake of a night or two."""
    places = list(timeline.values())
    if places[-1] < _YEAR:
        return False
    if _has_unlikely_gap(timeline):
        return True
    if not _is_regular(timeline):
        return False  # This group really does play months apart.
    # Leaving out the strays would bring their two neighbours together, less a whole year.
    return any(
        _YEAR <= later - earlier <= _YEAR + _SHORT_GAP
        for index, earlier in enumerate(places)
        for later in places[index + 2 : index + 2 + _MOST_STRAYS]
    )


def _read_with_strays(days: Sequence[int], order: Sequence[int], number: int) -> Iterator[_Reading]:
    """Yield each reading in which this many dates are strays, and the rest are in order."""
    suspects = _find_suspects(days, order)
    if len(suspects) > _MOST_SUSPECTS or 2 * number >= len(order):
        return
    for strays in combinations(suspects, number):
        in_order = _build_timeline(days, [index for index in order if index not in strays])
        if in_order is None or not _is_regular(in_order) or _hides_a_stray(in_order):
            continue
        places = {index: _place_stray(index, days[index], in_order) for index in strays}
        placed = {index: place for index, place in places.items() if place is not None}
        if len(placed) == number:
            yield _Reading(in_order | placed, strays)


def _find_suspects(days: Sequence[int], order: Sequence[int]) -> list[int]:
    """Return the indexes of the dates that are close to a long gap, or to a step back."""
    suspects: set[int] = set()
    for position, (earlier, later) in enumerate(pairwise(order), start=1):
        if (days[later] - days[earlier]) % _YEAR > _SHORT_GAP:
            suspects.update(order[max(position - _MOST_STRAYS, 0) : position + _MOST_STRAYS])
    return sorted(suspects)


def _place_stray(index: int, day: int, in_order: Timeline) -> int | None:
    """Return a stray's place: near its neighbour, or else the one place that the sheet covers."""
    neighbour = in_order[min(in_order, key=lambda other: abs(other - index))]
    nearest = day + _YEAR * round((neighbour - day) / _YEAR)
    if abs(nearest - neighbour) <= _NEAR:
        return nearest
    first = min(in_order.values())
    last = max(in_order.values())
    covered = [place for place in range(day, last + 1, _YEAR) if place >= first]
    if len(covered) == 1:
        return covered[0]
    if not covered and abs(nearest - neighbour) <= _SHORT_GAP:
        return nearest
    return None


def _gaps(timeline: Timeline) -> list[int]:
    return [later - earlier for earlier, later in pairwise(timeline.values())]


def _has_unlikely_gap(timeline: Timeline) -> bool:
    return any(gap > _LONGEST_LIKELY_GAP for gap in _gaps(timeline))


def _is_regular(timeline: Timeline) -> bool:
    """Whether most nights follow closely on each other. Only then does a stray stand out."""
    return median(_gaps(timeline)) <= _NEAR and not _has_unlikely_gap(timeline)


def _span(timeline: Timeline) -> int:
    return max(timeline.values()) - min(timeline.values())


def _to_years(timeline: Timeline, strays: Collection[int] = ()) -> Years:
    earliest_year = min(timeline.values()) // _YEAR
    return Years([timeline[index] // _YEAR - earliest_year for index in sorted(timeline)], strays)
