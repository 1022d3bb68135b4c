"""Reading all the dates of a sheet together.

The order of day and month, and the year of a date that has none, come from the sheet's other
dates or from the host. They are never guessed.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from napalm_ledger.engine.refusal import Refusal

from .answers import Answers, Question, Topic
from .date_spellings import (
    DateOrder,
    DateSpelling,
    is_serial_date,
    parse_date_spelling,
    parse_serial_date,
    parse_utc_timestamp,
)
from .grid import Cell

_LEAP_YEAR = 2000  # Stands in for an unknown year, since it has every day.
_DAYS_IN_LEAP_YEAR = 366
# Days from one night to the next.
_LONGEST_GAP_OVER_NEW_YEAR = 183
_LONGEST_LIKELY_GAP = 270


class _Timeline(NamedTuple):
    """The years that the dates get if the sheet is read in one direction."""

    years: dict[Cell, int]
    has_unlikely_gap: bool


def read_dates(cells: Iterable[Cell], answers: Answers) -> dict[Cell, date]:
    """Return the date in each cell. The cells must come in the sheet's order."""
    dates = {}
    spellings = {}
    for cell in dict.fromkeys(cells):
        if timestamp := parse_utc_timestamp(cell.text):
            dates[cell] = timestamp.astimezone(ZoneInfo(answers.time_zone or "UTC")).date()
        elif is_serial_date(cell.text):
            dates[cell] = parse_serial_date(cell.text)
        elif spelling := parse_date_spelling(cell.text):
            spellings[cell] = spelling
        else:
            raise Refusal(f"{cell}: “{cell.excerpt}” is not a date, such as 2026-03-06.")

    order = answers.dates or _infer_order(spellings, answers)
    yearless = {
        cell: _build_date(cell, spelling, order, _LEAP_YEAR)
        for cell, spelling in spellings.items()
        if spelling.year is None
    }
    inferred_years = _infer_years(yearless, answers)
    for cell, spelling in spellings.items():
        year = inferred_years[cell] if spelling.year is None else spelling.year
        dates[cell] = _build_date(cell, spelling, order, year)
    return dates


def _build_date(cell: Cell, spelling: DateSpelling, sheet_order: DateOrder, year: int) -> date:
    is_day_first = (spelling.order or sheet_order) == DateOrder.DAY_FIRST
    try:
        if is_day_first:
            return date(year, month=spelling.second, day=spelling.first)
        return date(year, month=spelling.first, day=spelling.second)
    except ValueError:
        how = "day first" if is_day_first else "month before day"
        raise Refusal(f"{cell}: “{cell.text}” is no day of the calendar, read {how}.") from None


def _infer_order(spellings: Mapping[Cell, DateSpelling], answers: Answers) -> DateOrder:
    """Work out whether day or month comes first, from a number too large to be a month."""
    day_first = []
    month_first = []
    ambiguous = []
    for cell, spelling in spellings.items():
        if spelling.order:
            continue  # Such as 2026-03-06, which says nothing about how 3/4 is meant.
        if spelling.first > 12:
            day_first.append(cell)
        elif spelling.second > 12:
            month_first.append(cell)
        elif spelling.first != spelling.second:
            ambiguous.append(cell)

    if day_first and month_first:
        raise Refusal(
            f"{day_first[0]} has the day first (“{day_first[0].text}”). "
            f"{month_first[0]} has the month first (“{month_first[0].text}”). Spell them one way."
        )
    if month_first:
        return DateOrder.MONTH_FIRST
    if ambiguous and not day_first:
        raise Question(
            Topic.DATES,
            f"{ambiguous[0]}: is “{ambiguous[0].text}” day first or month first?",
            provisional=replace(answers, dates=DateOrder.DAY_FIRST),
        )
    return DateOrder.DAY_FIRST


def _infer_years(yearless: Mapping[Cell, date], answers: Answers) -> dict[Cell, int]:
    """Give a year to each date that has none, whether the sheet runs oldest or newest first."""
    if not yearless:
        return {}
    cells = list(yearless)
    first = cells[0]
    if answers.year is None:
        raise Question(
            Topic.YEAR,
            f"{first}: the date “{first.text}” has no year. Which year is the earliest in?",
            provisional=replace(answers, year=_LEAP_YEAR),
        )
    forwards = _build_timeline(cells, yearless, answers.year)
    backwards = _build_timeline(cells[::-1], yearless, answers.year)
    timelines = [timeline for timeline in (forwards, backwards) if timeline is not None]
    if not timelines:
        raise Refusal(
            f"From {first} on, the dates have no years and are in no order. Which year is each in? "
            "Add the years to the sheet, or sort it by date."
        )
    likeliest = min(timelines, key=lambda timeline: timeline.has_unlikely_gap)
    return likeliest.years


def _build_timeline(
    oldest_first: Sequence[Cell], yearless: Mapping[Cell, date], first_year: int
) -> _Timeline | None:
    """Start a new year wherever the dates wrap round. Returns None if they are out of order."""
    year = first_year
    years = {oldest_first[0]: year}
    has_unlikely_gap = False
    for earlier, later in pairwise(oldest_first):
        gap = (yearless[later] - yearless[earlier]).days
        if gap < 0:
            if gap + _DAYS_IN_LEAP_YEAR > _LONGEST_GAP_OVER_NEW_YEAR:
                return None
            year += 1
        elif gap > _LONGEST_LIKELY_GAP:
            has_unlikely_gap = True
        years[later] = year
    return _Timeline(years, has_unlikely_gap)
