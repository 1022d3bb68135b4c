"""Cutting a file's JSON into its parts, so that only one at a time is ever built in memory.

Parsed whole, 50 MB of `{},` would take more than a gigabyte before any limit could be checked.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from napalm_ledger.engine import limits
from napalm_ledger.engine.codec import Json
from napalm_ledger.engine.refusal import Refusal

from .. import size_limits

_FIRST_WINDOW = 128 * 1024
_MOST_KEYS = 100
_SPACE = re.compile(r"[ \t\r\n]*")
_TOO_DEEP = f"The file is nested more than {limits.JSON_DEPTH} levels deep."


def split(content: bytes, wanted: Sequence[str]) -> Json:
    """The wanted keys of the file's object. Each of its `nights` is left as text, for `parsed`."""
    try:
        cursor = _Cursor(content.decode(json.detect_encoding(content), "surrogatepass"))
        data = _top_level(cursor, wanted)
        if cursor.upcoming():
            raise cursor.fault("Extra data")
    except UnicodeDecodeError as error:
        raise Refusal(f"The file is not UTF-8 text: see byte {error.start + 1}.") from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"The file is not valid JSON at {where}: {error.msg}.") from None
    return data


def parsed(text: str, depth: int) -> Any:
    value = json.loads(text, object_pairs_hook=_without_repeats)
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(limits.JSON_DEPTH - depth):
        level = [
            inner
            for outer in level
            for inner in (outer.values() if isinstance(outer, dict) else outer)
            if type(inner) in (dict, list)
        ]
    if level:
        raise Refusal(_TOO_DEEP)
    return value


def require_distinct(values: Sequence[object], noun: str) -> None:
    for value, count in Counter(values).items():
        if count > 1:
            raise Refusal(f"The {noun} {str(value)[:60]!r} is there twice in one place.")


class _Cursor:
    def __init__(self, text: str) -> None:
        self.text, self.at = text, 0

    def upcoming(self) -> str:
        space = _SPACE.match(self.text, self.at)
        self.at = space.end() if space else self.at
        return self.text[self.at : self.at + 1]

    def fault(self, message: str, ahead: int = 0) -> json.JSONDecodeError:
        return json.JSONDecodeError(message, self.text, self.at + ahead)

    def skip(self, mark: str) -> None:
        if self.upcoming() != mark:
            raise self.fault(f"Expecting '{mark}'")
        self.at += 1

    def items(self, opening: str, closing: str) -> Iterator[int]:
        """Stop before each item of a list or an object, with its number."""
        self.skip(opening)
        count = 0
        while self.upcoming() != closing:
            if count:
                self.skip(",")
            count += 1
            yield count
        self.skip(closing)

    def value(self) -> str:
        """The text of the next value. It is looked for in a window that widens up to the limit."""
        self.upcoming()
        size = _FIRST_WINDOW
        while not (end := self._end_within(size)):
            too_large = f"One part of the file is over the limit of {limits.PART_BYTES >> 20} MB."
            size_limits.require(size < limits.PART_BYTES, too_large)
            size *= 4
        self.at += end
        return self.text[self.at - end : self.at]

    def _end_within(self, size: int) -> int | None:
        is_cut = self.at + size < len(self.text)
        try:
            return json.JSONDecoder().raw_decode(self.text[self.at : self.at + size])[1]
        except json.JSONDecodeError as error:
            if is_cut and (error.pos > size - 20 or error.msg.startswith("Unterminated")):
                return None
            raise self.fault(error.msg, error.pos) from None
        except RecursionError:
            raise Refusal(_TOO_DEEP) from None
        except ValueError:
            raise Refusal("The file holds a number that is too long to read.") from None


def _top_level(cursor: _Cursor, wanted: Sequence[str]) -> Json:
    if cursor.upcoming() != "{":
        parsed(cursor.value(), depth=0)
        return {}
    data: Json = {}
    for count in cursor.items("{", "}"):
        size_limits.require_count(count, _MOST_KEYS, "The file", "keys")
        if cursor.upcoming() != '"':
            raise cursor.fault("Expecting a key in double quotes")
        key = json.loads(cursor.value())
        require_distinct([*data, key], "key")
        cursor.skip(":")
        if key == "nights" and cursor.upcoming() == "[":
            data[key] = list(_nights(cursor))
        else:
            value = parsed(cursor.value(), depth=1)
            data[key] = value if key in wanted else None
    return data


def _nights(cursor: _Cursor) -> Iterator[str]:
    for count in cursor.items("[", "]"):
        size_limits.require_count(count, limits.NIGHTS_PER_FILE, "The file", "nights")
        yield cursor.value()


def _without_repeats(pairs: list[tuple[str, Any]]) -> Json:
    data = dict(pairs)
    if len(data) < len(pairs):
        require_distinct([key for key, _ in pairs], "key")
    return data
