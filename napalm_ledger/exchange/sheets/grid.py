"""From CSV to rows and columns of cells, however the file was saved."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import NamedTuple

from napalm_ledger.engine import limits
from napalm_ledger.engine.refusal import Refusal

from .. import size_limits
from .dates import looks_like_date

_INVISIBLE = " \t\r\n\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"


class Cell(NamedTuple):
    text: str
    row: int  # From 1, as a spreadsheet numbers them.
    column: int  # From 0.

    def __str__(self) -> str:
        return f"Cell {column_letters(self.column)}{self.row}"


class Line(NamedTuple):
    """A row, whose cells go by their columns; or a column, whose cells go by their rows."""

    is_row: bool
    number: int
    cells: dict[int, Cell]  # None is blank.

    @property
    def key(self) -> str:
        return f"{'r' if self.is_row else 'c'}{self.number}"

    def at(self, place: int) -> Cell:
        row, column = (self.number, place) if self.is_row else (place, self.number)
        return self.cells.get(place) or Cell("", row, column)

    def __str__(self) -> str:
        name = f"Row {self.number}" if self.is_row else f"Column {column_letters(self.number)}"
        return f"{name} (“{next(iter(self.cells.values())).text[:40]}”)"


def rows_of(texts: Iterable[Sequence[str]]) -> list[Line]:
    """The rows that are not blank."""
    rows: list[Line] = []
    for number, row in enumerate(texts, 1):
        stripped = ((at, text.strip(_INVISIBLE)) for at, text in enumerate(row) if text)
        if cells := {at: Cell(text, number, at) for at, text in stripped if text}:
            rows.append(Line(True, number, cells))
            size_limits.require_count(len(rows), limits.SHEET_ROWS, "The sheet", "rows")
            size_limits.require_count(max(cells) + 1, limits.SHEET_COLUMNS, "The sheet", "columns")
    return rows


def columns_of(rows: Iterable[Line]) -> list[Line]:
    columns: defaultdict[int, dict[int, Cell]] = defaultdict(dict)
    for row in rows:
        for at, cell in row.cells.items():
            columns[at][row.number] = cell
    return [Line(False, at, columns[at]) for at in sorted(columns)]


def column_letters(column: int) -> str:
    before, letter = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


def read_csv(content: bytes, encoding: str | None) -> list[Line]:
    text = _decoded(content, encoding)
    # Cut in the right places, a sheet shows its dates. Cut in the wrong ones, it does not.
    delimiter = max("\t;,", key=lambda candidate: _fit(text[:20_000], candidate))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    try:
        return rows_of(reader)
    except csv.Error as error:
        raise Refusal(f"Line {reader.line_num} cannot be read as CSV: {error}.") from None


def _decoded(content: bytes, encoding: str | None) -> str:
    if content.startswith(b"SQLite format 3"):
        raise Refusal("This is a backup. `napalm-ledger restore` brings it back.")
    too_large = f"The sheet is larger than the limit of {limits.SHEET_BYTES >> 20} MB."
    size_limits.require(len(content) <= limits.SHEET_BYTES, too_large)
    try:
        text = content.decode(encoding or _likeliest_encoding(content)).rstrip("\0\x1a")
    except LookupError:
        raise Refusal(f"“{encoding}” is not an encoding, such as cp1250.") from None
    except ValueError:
        text = "\0"
    if re.search("[\0-\x08\ud800-\udfff]", text):
        raise Refusal(f"The file is not text in {encoding or 'a usual encoding'}. Save it as CSV.")
    return text.removeprefix("\N{BYTE ORDER MARK}")


def _likeliest_encoding(content: bytes) -> str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    if content.count(0) > len(content) // 4:
        return "utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"
    with suppress(UnicodeDecodeError):
        return content.decode("utf-8") and "utf-8"
    return min(("cp1252", "mac_roman"), key=lambda name: _oddities(content.decode(name, "replace")))


def _oddities(text: str) -> int:
    """How often a capital or a symbol stands inside a lower-case word."""
    inside = re.findall(r"(?<=[a-z])[^\0-\x7f]|(?<=[A-Z])[^\0-\x7f](?=[a-z])|\ufffd", text)
    return sum(not sign.islower() and sign not in "’´“”–—…€£\xa0" for sign in inside)


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    rows = list(csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter))
    split = [cells for cells in rows if len(cells) > 1]
    return sum(looks_like_date(cell.strip()) for cells in split for cell in cells), len(split)
