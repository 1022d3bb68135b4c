"""Dates as people spell them. Day and month are told apart by evidence, or by asking."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from babel import Locale

from napalm_ledger.engine.refusal import Refusal

from .answers import Answers, Question

_LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt")
_TIME = re.compile(
    r"(?:t|,?\s+)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?\s*(?:[ap]m|z|utc|gmt)?\s*(?:[-+]\d\d:?\d\d)?$"
)
_REMARK = re.compile(r"(?<=\S)\s*(\([^()]*\)|\*+)$")
_LEAP_YEAR = 2000
_LONGEST_WRAP, _LONGEST_BREAK = 183, 270  # Days between two nights, over a new year and within one.
_FILLERS = {"st", "nd", "rd", "th", "of", "de", "er"}


class _Spelling(NamedTuple):
    year: int | None
    first: int
    second: int
    order: str | None  # dmy or mdy, where the spelling itself says.


def looks_like_date(text: str) -> bool:
    return _spelling(text) is not None


def is_a_serial(text: str) -> bool:
    """A spreadsheet's count of days, from 1982 to 2064. Only where a date is due is it one."""
    return bool(re.fullmatch(r"[3-5][0-9]{4}([.,][0-9]+)?", text))


def serves_as_a_date(text: str) -> bool:
    """For a cell where a date is due."""
    return looks_like_date(text) or is_a_serial(text)


def utc_moment(text: str) -> datetime | None:
    """A stamp of midnight is a date that some program has dressed up, and no moment."""
    with suppress(ValueError):
        if stamp := re.fullmatch(r"(\d{4}-.*\d:\d\d(?:[:.]\d+)*) ?(?:Z|UTC)", text.upper()):
            moment = datetime.fromisoformat(stamp[1]).replace(tzinfo=UTC)
            return moment if moment.time() != time() and 1 < moment.year < 9999 else None
    return None


def read_dates(texts: Mapping[str, str], answers: Answers) -> dict[str, date]:
    """Read the dates of one sheet, in its order, given and returned by where each stands."""
    dates, spelled = {}, {}
    for place, text in texts.items():
        if moment := utc_moment(text):
            dates[place] = moment.astimezone(ZoneInfo(answers.time_zone or "UTC")).date()
        elif is_a_serial(text):
            dates[place] = date(1899, 12, 30) + timedelta(int(text[:5]))
        elif spelling := _spelling(text):
            spelled[place] = spelling
        else:
            raise Refusal(f"{place}: “{text[:30]}” is not a date, such as 2026-03-06.")
    order = answers.dates or _evident_order(
        {p: s for p, s in spelled.items() if not s.order}, texts
    )

    def in_year(place: str, year: int) -> date:
        _, first, second, own_order = spelled[place]
        is_day_first = (own_order or order) == "dmy"
        with suppress(ValueError):
            return date(year, second, first) if is_day_first else date(year, first, second)
        reading = "day first" if is_day_first else "month before day"
        raise Refusal(f"{place}: “{texts[place]}” is no day of the calendar, read {reading}.")

    yearless = {p: in_year(p, _LEAP_YEAR) for p, found in spelled.items() if found.year is None}
    years = _years(yearless, answers.year, texts)
    return dates | {p: in_year(p, years.get(p, found.year or 0)) for p, found in spelled.items()}


def _years(
    days: Mapping[str, date], first_year: int | None, texts: Mapping[str, str]
) -> dict[str, int]:
    """The year advances wherever the dates wrap round, going the way that the sheet does."""
    if not days:
        return {}
    first = next(iter(days))
    if first_year is None:
        message = f"{first}: the date “{texts[first]}” has no year. Which year is the earliest in?"
        raise Question("year", message, _LEAP_YEAR)
    ways = []
    for places in (list(days), list(days)[::-1]):
        steps = [(days[after] - days[before]).days for before, after in pairwise(places)]
        if all(step >= 0 or step + 366 <= _LONGEST_WRAP for step in steps):
            years = accumulate((step < 0 for step in steps), initial=first_year)
            is_a_stretch = max(steps, default=0) > _LONGEST_BREAK
            ways.append((is_a_stretch, dict(zip(places, years, strict=True))))
    if not ways:
        raise Refusal(
            f"From {first} on, the dates have no years and are in no order. Which year is each in? "
            "Add the years to the sheet, or sort it by date."
        )
    return min(ways, key=lambda way: way[0])[1]


def _evident_order(spelled: Mapping[str, _Spelling], texts: Mapping[str, str]) -> str:
    day_first = [place for place, found in spelled.items() if found.first > 12]
    month_first = [place for place, found in spelled.items() if found.second > 12 >= found.first]
    if day_first and month_first:
        one, other = day_first[0], month_first[0]
        raise Refusal(
            f"{one} has the day first (“{texts[one]}”). "
            f"{other} has the month first (“{texts[other]}”). Spell them one way."
        )
    unclear = [place for place, found in spelled.items() if found.first != found.second]
    if unclear and not (day_first or month_first):
        place = unclear[0]
        raise Question("dates", f"{place}: is “{texts[place]}” day first or month first?", "dmy")
    return "mdy" if month_first else "dmy"


@lru_cache(maxsize=20_000)
def _spelling(text: str) -> _Spelling | None:
    if len(text) > 120 or not re.search("[0-9]", text):
        return None
    text = _TIME.sub("", _REMARK.sub("", text.casefold()))
    if re.fullmatch(r"[-+(]?[0-9]*[.,]?[0-9]{0,3}\)?", text) and not re.fullmatch(r"\d{8}", text):
        return None  # An amount.
    if found := re.fullmatch(r"((?:19|20)\d\d)(0[1-9]|1[0-2])([0-3]\d)", text, re.ASCII):
        return _Spelling(int(found[1]), int(found[2]), int(found[3]), "mdy")
    if re.search(r"[^\w\s.,/'-]|_", text):
        return None
    months, weekdays = _calendar_words()
    words = [word for word in re.findall(r"[^\W0-9]+", text) if word not in _FILLERS]
    numbers = re.findall("[0-9]+", text)
    if words and words[0] in weekdays and (len(words) > 1 or len(numbers) > 2):
        words.pop(0)
    if not words:
        return _numeric(numbers) if re.search(r"\d ?[/-] ?\d|\d\. ?\d+\.", text) else None
    if len(words) > 1 or words[0] not in months or len(numbers) > 2:
        return None
    day, *year = sorted(numbers, key=len)
    if len(day) > 2 or (year and len(year[0]) not in (2, 4)):
        return None
    return _Spelling(_year(year[0]) if year else None, int(day), months[words[0]], "dmy")


def _numeric(numbers: list[str]) -> _Spelling | None:
    match [len(number) for number in numbers]:
        case [4, 1 | 2, 1 | 2]:
            return _Spelling(int(numbers[0]), int(numbers[1]), int(numbers[2]), "mdy")
        case [1 | 2, 1 | 2, 2 | 4]:
            return _Spelling(_year(numbers[2]), int(numbers[0]), int(numbers[1]), None)
        case [1 | 2, 1 | 2]:
            return _Spelling(None, int(numbers[0]), int(numbers[1]), None)
    return None


def _year(digits: str) -> int:
    """Two digits are read as POSIX does: 69 is 1969, and 68 is 2068."""
    return int(digits) + (0 if len(digits) == 4 else 1900 if int(digits) >= 69 else 2000)


@cache
def _calendar_words() -> tuple[dict[str, int], set[str]]:
    months, weekdays = {"sept": 9}, {"tues", "thur", "thurs"}
    for locale in map(Locale, _LANGUAGES):
        for width in ("wide", "abbreviated"):
            named = locale.months["format"][width].items()
            months |= {name.casefold().rstrip("."): number for number, name in named}
            weekdays |= {
                day.casefold().rstrip(".") for day in locale.days["format"][width].values()
            }
    return months, weekdays
