"""Checking that JSON values are what the format says, and saying where when they are not."""

import json
import re
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from datetime import date, datetime
from typing import Any, TypeVar
from uuid import UUID

from napalm_ledger.engine import limits, money
from napalm_ledger.engine.codec import Json
from napalm_ledger.engine.names import clean_name, name_key
from napalm_ledger.engine.refusal import Refusal

from .. import size_limits

T = TypeVar("T")
Shape = Callable[[Any], T]


@contextmanager
def place(where: str) -> Iterator[None]:
    """Put the place in front of any refusal from inside."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}") from None


def required(data: Json, key: str, shape: Shape[T]) -> T:
    if data.get(key) is None:
        raise Refusal(f"“{key}” is missing.")
    try:
        return shape(data[key])
    except Refusal as refusal:
        raise Refusal(f"in “{key}”, {refusal}") from None


def optional(data: Json, key: str, shape: Shape[T]) -> T | None:
    return None if data.get(key) is None else required(data, key, shape)


def mismatch(value: Any, expected: str) -> Refusal:
    shown = json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    return Refusal(f"{shown[:40]}{'…' if len(shown) > 40 else ''} is not {expected}.")


def an_object(value: Any) -> Json:
    if not isinstance(value, dict):
        raise mismatch(value, "an object")
    return value


def a_list(shape: Shape[T]) -> Shape[list[T]]:
    def check(value: Any) -> list[T]:
        if not isinstance(value, list):
            raise mismatch(value, "a list")
        return [shape(item) for item in value]

    return check


def anything(value: Any) -> Any:
    return value


def only_keys(data: Json, known: Collection[str], noun: str) -> None:
    for key in data:
        if key not in known:
            raise mismatch(key, f"a known {noun}")


def one_of(choices: Collection[str]) -> Shape[str]:
    def check(value: Any) -> str:
        if not isinstance(value, str) or value not in choices:
            raise mismatch(value, f"one of {', '.join(choices)}")
        return value

    return check


def a_flag(value: Any) -> bool:
    if not isinstance(value, bool):
        raise mismatch(value, "true or false")
    return value


def a_count(value: Any) -> int:
    if type(value) is not int:
        raise mismatch(value, "a whole number")
    if abs(value) > limits.CHIPS:
        too_many = mismatch(value, f"within the limit of {limits.CHIPS:,}")
        if abs(value) > limits.CHIPS * limits.ENTRIES_PER_NIGHT:
            raise too_many
        size_limits.require(False, str(too_many))  # A night's play can come to this much.
    return value


def text(longest: int) -> Shape[str]:
    def check(value: Any) -> str:
        if not isinstance(value, str) or re.search("[\0\ud800-\udfff]", value):
            raise mismatch(value, "text in quotes")
        if len(value) > longest:
            raise mismatch(value, f"within the limit of {longest:,} characters")
        return value

    return check


a_word = text(200)


def a_currency(value: Any) -> str:
    return money.clean_currency(a_word(value))


def an_amount(currency: str) -> Shape[int]:
    return lambda value: money.parse_plain(a_word(value), currency)


def a_uuid(value: Any) -> UUID:
    with suppress(ValueError):
        return UUID(a_word(value))
    raise mismatch(value, "a UUID")


def a_date(value: Any) -> date:
    with suppress(ValueError):
        if re.fullmatch(r"\d{4}-\d\d-\d\d", a_word(value)):
            return date.fromisoformat(value)
    raise mismatch(value, "a date such as 2026-03-06")


def a_time(value: Any) -> datetime:
    with suppress(TypeError, ValueError):
        moment = datetime.fromisoformat(value)
        if moment.tzinfo and 1 < moment.year < 9999:
            return moment
    raise mismatch(value, "a time such as 2026-03-06T20:30:00+00:00")


class Names:
    """The shape of a player's name. Every spelling of one name becomes the first one met."""

    def __init__(self) -> None:
        self._by_key: dict[str, str] = {}
        self._by_spelling: dict[str, str] = {}

    def __call__(self, value: Any) -> str:
        if not isinstance(value, str):
            raise mismatch(value, "a name")
        if value not in self._by_spelling:
            name = clean_name(value)
            self._by_spelling[value] = self._by_key.setdefault(name_key(name), name)
        return self._by_spelling[value]

    def each_with(self, shape: Shape[T]) -> Shape[dict[str, T]]:
        def check(value: Any) -> dict[str, T]:
            found = {self(name): shape(item) for name, item in an_object(value).items()}
            if len(found) < len(value):
                raise Refusal("a player is named twice.")
            return found

        return check
