"""Cutting a file's JSON into its parts, so that only one night at a time is built in memory.

Parsed whole, 50 MB of `{},` would take more than a gigabyte before any limit could be checked.
msgspec's `Raw` does not help, since it too builds the whole list of nights before it can be
counted. msgspec also accepts duplicate keys, so the standard library does the parsing.
"""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from napalm_ledger.engine import limits
from napalm_ledger.engine.refusal import Refusal

from .. import size_limits

_FIRST_WINDOW = 128 * 1024
_LONGEST_TOKEN = 20  # An error this near the end of a window may be a word or an escape cut short.
_MOST_KEYS = 100
_SPACE = re.compile(r"[ \t\r\n]*")
_TOO_DEEP = f"The file is nested more than {limits.JSON_DEPTH} levels deep."


@dataclass
class FileParts:
    top_level: dict[str, object] = field(default_factory=dict)  # Its list of nights is left empty.
    night_texts: list[str] = field(default_factory=list)  # Each is for `parse_night`.


def split_file(content: bytes, keys_to_read: Collection[str]) -> FileParts:
    """Check that the file is JSON within the limits, and cut it up. Other keys are dropped."""
    try:
        cursor = _Cursor(content.decode(json.detect_encoding(content), "surrogatepass"))
        parts = _read_top_level(cursor, keys_to_read)
        if cursor.peek():
            raise cursor.error("Extra data")
    except UnicodeDecodeError as error:
        raise Refusal(f"The file is not UTF-8 text: see byte {error.start + 1}.") from None
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"The file is not valid JSON at {place}: {error.msg}.") from None
    return parts


def parse_night(text: str) -> object:
    return _parse(text, depth=2)


def require_distinct(values: Sequence[object], noun: str) -> None:
    for value, count in Counter(values).items():
        if count > 1:
            raise Refusal(f"The {noun} {str(value)[:60]!r} is there twice in one place.")


class _Cursor:
    """A position in JSON text, which moves over punctuation and whole values."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.position = 0

    def peek(self) -> str:
        """Skip white space, and return the next character. It is empty at the end of the text."""
        if space := _SPACE.match(self.text, self.position):
            self.position = space.end()
        return self.text[self.position : self.position + 1]

    def error(self, message: str, offset: int = 0) -> json.JSONDecodeError:
        return json.JSONDecodeError(message, self.text, self.position + offset)

    def expect(self, punctuation: str) -> None:
        if self.peek() != punctuation:
            raise self.error(f"Expecting '{punctuation}'")
        self.position += 1

    def each_item(self, opening: str, closing: str) -> Iterator[int]:
        """Stop before each item of a list or an object, and yield its number, from 1."""
        self.expect(opening)
        number = 0
        while self.peek() != closing:
            if number > 0:
                self.expect(",")
            number += 1
            yield number
        self.expect(closing)

    def take_value(self) -> str:
        """Return the next value's text. It is looked for in a window that widens to the limit."""
        self.peek()
        window = _FIRST_WINDOW
        while (length := self._value_length(window)) is None:
            too_large = f"One part of the file is over the limit of {limits.PART_BYTES >> 20} MB."
            size_limits.require(window < limits.PART_BYTES, too_large)
            window *= 4
        start = self.position
        self.position += length
        return self.text[start : self.position]

    def _value_length(self, window: int) -> int | None:
        """The length of the next value, or None if it runs past the window."""
        end = self.position + window
        try:
            _, length = json.JSONDecoder().raw_decode(self.text[self.position : end])
        except json.JSONDecodeError as error:
            ran_out = error.pos > window - _LONGEST_TOKEN or error.msg.startswith("Unterminated")
            if ran_out and end < len(self.text):
                return None
            raise self.error(error.msg, error.pos) from None
        except RecursionError:
            raise Refusal(_TOO_DEEP) from None
        except ValueError:
            raise Refusal("The file holds a number that is too long to read.") from None
        return length


def _read_top_level(cursor: _Cursor, keys_to_read: Collection[str]) -> FileParts:
    parts = FileParts()
    if cursor.peek() != "{":
        _parse(cursor.take_value(), depth=0)  # It is no ledger, but a fault in its JSON says more.
        return parts

    keys = []
    for number in cursor.each_item("{", "}"):
        size_limits.require_count(number, _MOST_KEYS, "The file", "keys")
        if cursor.peek() != '"':
            raise cursor.error("Expecting a key in double quotes")
        key = json.loads(cursor.take_value())
        keys.append(key)
        require_distinct(keys, "key")
        cursor.expect(":")
        if key == "nights" and cursor.peek() == "[":
            parts.top_level[key] = []
            parts.night_texts = list(_take_nights(cursor))
        elif key in keys_to_read:
            parts.top_level[key] = _parse(cursor.take_value(), depth=1)
        else:
            _parse(cursor.take_value(), depth=1)
    return parts


def _take_nights(cursor: _Cursor) -> Iterator[str]:
    for number in cursor.each_item("[", "]"):
        size_limits.require_count(number, limits.NIGHTS_PER_FILE, "The file", "nights")
        yield cursor.take_value()


def _parse(text: str, depth: int) -> object:
    """Parse a value `depth` levels into the file. Refuse duplicate keys and deep nesting."""
    value = json.loads(text, object_pairs_hook=_object_without_duplicate_keys)
    containers = [value] if isinstance(value, dict | list) else []
    for _ in range(limits.JSON_DEPTH - depth):
        containers = [
            inner
            for outer in containers
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if type(inner) in (dict, list)
        ]
    if containers:
        raise Refusal(_TOO_DEEP)
    return value


def _object_without_duplicate_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    data = dict(pairs)
    if len(data) < len(pairs):
        require_distinct([key for key, _ in pairs], "key")
    return data
