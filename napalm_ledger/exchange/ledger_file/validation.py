"""Validating JSON against a schema, with refusals in a host's words.

msgspec decides what is valid. Its messages are for programmers, so after a failure this module
descends to the innermost value that does not fit, and says what was expected there.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import MAXYEAR, MINYEAR, date, datetime
from enum import EnumType
from types import NoneType, UnionType
from typing import Annotated, NewType, TypeVar, Union, get_args, get_origin
from uuid import UUID

import msgspec

from napalm_ledger.engine.entry_schemas import Player
from napalm_ledger.engine.refusal import Refusal

T = TypeVar("T")

AN_ID = "a UUID"
A_TIME = "a time such as 2026-03-06T20:30:00+00:00"

_LONGEST_QUOTE = 40
_EXPECTED: dict[object, str] = {
    Player: "a name",
    bool: "true or false",
    int: "a whole number",
    str: "text in quotes",
    list: "a list",
    date: "a date such as 2026-03-06",
}
# msgspec raises the second for half of a surrogate pair in a key or a date.
_INVALID = (msgspec.ValidationError, UnicodeEncodeError)


def validate(value: object, schema: type[T]) -> T:
    """Convert parsed JSON to the schema's type, or raise a Refusal that names the field."""
    try:
        return msgspec.convert(value, schema)
    except _INVALID:
        raise Refusal(_explain(value, schema)) from None


def is_not(value: object, expected: str) -> str:
    """A sentence such as `1.5 is not a whole number.` A long value is cut short."""
    quoted = json.dumps(value, ensure_ascii=False).encode(errors="replace").decode()
    if len(quoted) > _LONGEST_QUOTE:
        quoted = quoted[:_LONGEST_QUOTE] + "…"
    return f"{quoted} is not {expected}."


def read_id(text: str, key: str) -> UUID:
    """Parse the UUID under a key, with or without hyphens, braces or `urn:uuid:`."""
    try:
        return UUID(text)
    except ValueError:
        raise Refusal(f"in “{key}”, {is_not(text, AN_ID)}") from None


def read_optional_id(text: str | None, key: str) -> UUID | None:
    return None if text is None else read_id(text, key)


def read_time(text: str, key: str) -> datetime:
    """Parse the ISO 8601 time under a key. It must have an offset."""
    with suppress(ValueError):
        time = datetime.fromisoformat(text)
        # In the first and last years that Python has, a change of time zone overflows.
        if time.tzinfo and MINYEAR < time.year < MAXYEAR:
            return time
    raise Refusal(f"in “{key}”, {is_not(text, A_TIME)}")


@contextmanager
def in_place(place: str) -> Iterator[None]:
    """Put a place, such as `Night 3`, in front of any refusal from inside."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{place}: {refusal}") from None


@contextmanager
def in_field(key: str) -> Iterator[None]:
    """Put a field's key in front of any refusal from inside."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"in “{key}”, {refusal}") from None


def _explain(value: object, schema: object) -> str:
    """Say why a value does not fit its schema."""
    schema = _without_none(schema)
    if isinstance(value, dict) and isinstance(schema, type) and issubclass(schema, msgspec.Struct):
        return _explain_object(value, schema)
    if isinstance(value, list) and get_origin(schema) is list:
        (item_schema,) = get_args(schema)
        return _explain_first_misfit(value, item_schema)
    if isinstance(value, dict) and get_origin(schema) is dict:
        _, item_schema = get_args(schema)
        return _explain_first_misfit(list(value.values()), item_schema)
    return is_not(value, _expected(schema))


def _explain_first_misfit(items: list[object], schema: object) -> str:
    for item in items:
        if not _fits(item, schema):
            return _explain(item, schema)
    return "a key cannot be read."


def _explain_object(data: dict[str, object], schema: type[msgspec.Struct]) -> str:
    fields = msgspec.structs.fields(schema)
    config = schema.__struct_config__
    if config.forbid_unknown_fields:
        known = {config.tag_field, *(field.encode_name for field in fields)}
        for key in data:
            if key not in known:
                return is_not(key, f"a known field of {config.tag or schema.__name__.lower()}")
    for field in fields:
        value = data.get(field.encode_name)
        if value is None and field.required:
            return f"“{field.encode_name}” is missing."
        if field.encode_name in data and not _fits(value, field.type):
            return f"in “{field.encode_name}”, {_explain(value, field.type)}"
    return "a key cannot be read."


def _fits(value: object, schema: object) -> bool:
    try:
        msgspec.convert(value, schema)
    except _INVALID:
        return False
    return True


def _without_none(schema: object) -> object:
    """`X` for `X | None`."""
    if get_origin(schema) in (Union, UnionType):
        return next(option for option in get_args(schema) if option is not NoneType)
    return schema


def _expected(schema: object) -> str:
    """What a value of this type is called, such as `a whole number`."""
    if schema in _EXPECTED:
        return _EXPECTED[schema]
    if isinstance(schema, NewType):
        return _expected(schema.__supertype__)
    if get_origin(schema) is Annotated:
        base, constraints = get_args(schema)
        return constraints.description or _expected(base)
    if isinstance(schema, EnumType):
        return f"one of {', '.join(map(str, schema))}"
    return _EXPECTED.get(get_origin(schema), "an object")
