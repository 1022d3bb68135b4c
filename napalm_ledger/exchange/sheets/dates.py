"""Dates as people spell them. Day and month are told apart by evidence, or by asking."""

import re
from collections.abc import Mapping
from contextlib import suppress
from datetime import date
from functools import cache
from typing import NamedTuple

from babel import Locale

from napalm_ledger.engine.refusal import Refusal

from .answers import Question

_LANGUAGES = ("en", "de", "fr", "es", "it", "nl", "pt")
_TIME = re.compile(r"(?:t|,?\s+)\d\d?:\d\d(?::\d\d(?:\.\d+)?)?\s*(?:[ap]m|z|utc|[-+]\d\d:?\d\d)?$")
_FILLERS = {"st", "nd", "rd", "th", "of", "de", "er"}


class _Spelling(NamedTuple):
    year: int | None
    first: int
    second: int
    order: str | None  # dmy or mdy, where the spelling itself says.


def looks_like_date(text: str) -> bool:
    return _spelling(text) is not None


def read_dates(texts: Mapping[str, str], order: str | None) -> dict[str, date]:
    """Read the dates of one sheet, given and returned by the place where each stands."""
    spelled = {}
    for place, text in texts.items():
        if (spelling := _spelling(text)) is None:
            raise Refusal(f"{place}: “{text[:30]}” is not a date, such as 2026-03-06.")
        if spelling.year is None:
            raise Refusal(f"{place}: the date “{text}” has no year. Add the years to the sheet.")
        spelled[place] = spelling
    order = order or _evident_order({p: s for p, s in spelled.items() if not s.order}, texts)
    dates = {}
    for place, (year, first, second, own_order) in spelled.items():
        day, month = (first, second) if (own_order or order) == "dmy" else (second, first)
        with suppress(ValueError):
            dates[place] = date(year or 0, month, day)
        if place not in dates:
            reading = "day first" if (own_order or order) == "dmy" else "month before day"
            raise Refusal(f"{place}: “{texts[place]}” is no day of the calendar, read {reading}.")
    return dates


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
        raise Question("dates", f"{place}: is “{texts[place]}” day first or month first?")
    return "mdy" if month_first else "dmy"


def _spelling(text: str) -> _Spelling | None:
    if len(text) > 50 or not re.search("[0-9]", text):
        return None
    text = _TIME.sub("", text.casefold())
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
