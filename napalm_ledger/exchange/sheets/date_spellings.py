"""Recognising a date in one cell, however it is spelled.

What one cell cannot say, such as whether 3/4 is in March, is left to `dates`.
"""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from enum import StrEnum
from functools import cache, lru_cache
from typing import NamedTuple

from babel import Locale

_LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt")
_LONGEST_DATE = 120  # Characters.
_FILLER_WORDS = {"st", "nd", "rd", "th", "of", "de", "er"}
_SERIAL_DAY_ZERO = date(1899, 12, 30)

_TRAILING_TIME = re.compile(
    r"(?:t|,?\s+)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?\s*(?:[ap]m|z|utc|gmt)?\s*(?:[-+]\d\d:?\d\d)?$"
)
_TRAILING_REMARK = re.compile(r"(?<=\S)\s*(\([^()]*\)|\*+)$")  # In brackets, or asterisks.
_PLAIN_AMOUNT = re.compile(r"[-+(]?[0-9]*[.,]?[0-9]{0,3}\)?")
_COMPACT_DATE = re.compile(
    r"(?P<year>(?:19|20)\d\d)(?P<month>0[1-9]|1[0-2])(?P<day>[0-3]\d)"
    r"(?:[-_t ]?[0-2]\d[0-5]\d(?:[0-5]\d)?)?",  # The time.
    re.ASCII,
)
# What tells a date's games apart: `3 Mar -1` or `3 Mar #2`. After a year, `.1` or `_2` will do.
_GAME_NUMBER = re.compile(
    r"(?P<date>.*?\S)(?:(?P<clear>\s+-|\s*#|\W+game\s*#?)|\s*[-._]\s*)(?P<number>\d\d?)", re.I
)
_CHARACTER_OF_NO_DATE = re.compile(r"[^\w\s.,/'-]|_")
_DATE_SEPARATORS = re.compile(r"\d ?[/-] ?\d|\d\. ?\d+\.")  # 3/4, 3-4 or 3.4. but not 3.4
_UTC_TIMESTAMP = re.compile(r"(?P<time>\d{4}-.*\d:\d\d(?:[:.]\d+)*) ?(?:Z|UTC)")


class DateOrder(StrEnum):
    DAY_FIRST = "dmy"
    MONTH_FIRST = "mdy"


class DateSpelling(NamedTuple):
    """The numbers in a date. `first` and `second` are its day and month, in either order."""

    year: int | None
    first: int
    second: int
    order: DateOrder | None  # None if the spelling does not show it.
    game_number: str = ""


def looks_like_date(text: str) -> bool:
    return parse_date_spelling(text) is not None


def is_serial_date(text: str) -> bool:
    """Whether the text could be a spreadsheet's number for a day, from 1982 to 2064."""
    return bool(re.fullmatch(r"[3-5][0-9]{4}([.,][0-9]+)?", text))


def is_date_or_serial(text: str) -> bool:
    """Use this only for a cell where a date is expected: elsewhere, 46000 is an amount."""
    return looks_like_date(text) or is_serial_date(text)


def parse_serial_date(text: str) -> date:
    whole_days = int(text[:5])
    return _SERIAL_DAY_ZERO + timedelta(days=whole_days)


def parse_utc_timestamp(text: str) -> datetime | None:
    """Return the time that a timestamp in UTC gives, or None for any other text.

    Midnight also gives None: it is how some programs write a plain date.
    """
    match = _UTC_TIMESTAMP.fullmatch(text.upper())
    if not match:
        return None
    with suppress(ValueError):
        timestamp = datetime.fromisoformat(match["time"]).replace(tzinfo=UTC)
        fits_every_time_zone = date.min.year < timestamp.year < date.max.year
        if timestamp.time() != time() and fits_every_time_zone:
            return timestamp
    return None


@lru_cache(maxsize=20_000)
def parse_date_spelling(text: str) -> DateSpelling | None:
    """Return the numbers of a date, or None if the text is not spelled like one."""
    if len(text) > _LONGEST_DATE or not re.search("[0-9]", text):
        return None
    return _parse_plain_date(text) or _parse_date_with_game_number(text)


def _parse_date_with_game_number(text: str) -> DateSpelling | None:
    match = _GAME_NUMBER.fullmatch(text)
    spelling = _parse_plain_date(match["date"]) if match else None
    if match and spelling and (match["clear"] or spelling.year):
        return spelling._replace(game_number=match["number"])
    return None


def _parse_plain_date(text: str) -> DateSpelling | None:
    text = _TRAILING_REMARK.sub("", text.casefold())
    text = _TRAILING_TIME.sub("", text)

    if compact := _COMPACT_DATE.fullmatch(text):
        return DateSpelling(
            int(compact["year"]), int(compact["month"]), int(compact["day"]), DateOrder.MONTH_FIRST
        )
    if _PLAIN_AMOUNT.fullmatch(text) or _CHARACTER_OF_NO_DATE.search(text):
        return None

    words = [word for word in re.findall(r"[^\W0-9]+", text) if word not in _FILLER_WORDS]
    numbers = re.findall("[0-9]+", text)
    # "Mar" is also Tuesday in Spanish, so it is a weekday only if the month is given besides.
    has_month_besides = len(words) > 1 or len(numbers) > 2
    if words and words[0] in _weekday_names() and has_month_besides:
        words.pop(0)

    if not words:
        return _parse_numeric_date(numbers) if _DATE_SEPARATORS.search(text) else None
    if len(words) == 1 and words[0] in _month_numbers():
        return _parse_day_and_year(numbers, month=_month_numbers()[words[0]])
    return None


def _parse_numeric_date(numbers: list[str]) -> DateSpelling | None:
    match [len(number) for number in numbers]:
        case [4, 1 | 2, 1 | 2]:
            year, month, day = numbers
            return DateSpelling(int(year), int(month), int(day), DateOrder.MONTH_FIRST)
        case [1 | 2, 1 | 2, 2 | 4]:
            first, second, year = numbers
            return DateSpelling(_parse_year(year), int(first), int(second), order=None)
        case [1 | 2, 1 | 2]:
            first, second = numbers
            return DateSpelling(None, int(first), int(second), order=None)
    return None


def _parse_day_and_year(numbers: list[str], month: int) -> DateSpelling | None:
    """Read the numbers beside a month's name. The shorter is the day, or else the earlier."""
    match sorted(numbers, key=len):
        case [day] if len(day) <= 2:
            return DateSpelling(None, int(day), month, DateOrder.DAY_FIRST)
        case [day, year] if len(day) <= 2 and len(year) in (2, 4):
            return DateSpelling(_parse_year(year), int(day), month, DateOrder.DAY_FIRST)
    return None


def _parse_year(digits: str) -> int:
    """Read four digits, or two as POSIX does: 69 is 1969, and 68 is 2068."""
    year = int(digits)
    if len(digits) == 4:
        return year
    return 1900 + year if year >= 69 else 2000 + year


@cache
def _month_numbers() -> dict[str, int]:
    """Each month's number, by its full and short names in the languages that are read."""
    numbers = {"sept": 9}
    for locale in map(Locale, _LANGUAGES):
        for width in ("wide", "abbreviated"):
            for number, name in locale.months["format"][width].items():
                numbers[name.casefold().rstrip(".")] = number
    return numbers


@cache
def _weekday_names() -> set[str]:
    names = {"tues", "thur", "thurs"}
    for locale in map(Locale, _LANGUAGES):
        for width in ("wide", "abbreviated"):
            for name in locale.days["format"][width].values():
                names.add(name.casefold().rstrip("."))
    return names
