"""From bytes to rows of cells, however the file was saved."""

import codecs
import csv
import io
import re
from typing import NamedTuple

from napalm_ledger.engine import limits
from napalm_ledger.engine.refusal import Refusal

from .. import sizes
from .dates import looks_like_date

_MOST_COLUMNS = 2_000
_INVISIBLE = " \t\r\n\N{NO-BREAK SPACE}\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}"


class Cell(NamedTuple):
    text: str
    row: int  # From 1, as a spreadsheet numbers them.
    column: int  # From 0.

    def __str__(self) -> str:
        return f"Cell {column_letters(self.column)}{self.row}"


class Row(NamedTuple):
    number: int
    texts: list[str]

    def at(self, column: int) -> Cell:
        return Cell(self.texts[column] if column < len(self.texts) else "", self.number, column)

    @property
    def filled(self) -> list[Cell]:
        return [self.at(column) for column, text in enumerate(self.texts) if text]

    def __str__(self) -> str:
        return f"Row {self.number} (“{self.filled[0].text[:40]}”)"


def column_letters(column: int) -> str:
    before, letter = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + letter)


def read_rows(content: bytes) -> list[Row]:
    """The rows that are not blank."""
    text = _decoded(content)
    # Cut in the right places, a sheet shows its dates. Cut in the wrong ones, it does not.
    delimiter = max("\t;,", key=lambda candidate: _fit(text[:20_000], candidate))
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, skipinitialspace=True)
    rows: list[Row] = []
    try:
        for number, cells in enumerate(reader, 1):
            if any(texts := [cell.strip(_INVISIBLE) for cell in cells]):
                rows.append(Row(number, texts))
            if any(texts[_MOST_COLUMNS:]):
                raise Refusal(f"The sheet has more than the limit of {_MOST_COLUMNS:,} columns.")
            if len(rows) > limits.SHEET_ROWS:
                sizes.require_count(len(rows), limits.SHEET_ROWS, "The sheet", "rows")
    except csv.Error as error:
        raise Refusal(f"Line {reader.line_num} cannot be read as CSV: {error}.") from None
    return rows


def _decoded(content: bytes) -> str:
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise Refusal("This is a workbook. Save the sheet as CSV, and import that.")
    if content.startswith(b"SQLite format 3"):
        raise Refusal("This is a backup. `napalm-ledger restore` brings it back.")
    too_large = f"The sheet is larger than the limit of {limits.SHEET_BYTES >> 20} MB."
    sizes.require(len(content) <= limits.SHEET_BYTES, too_large)
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif content.count(0) > len(content) // 4:
        encodings = ["utf-16-le" if content[1::2].count(0) > content[::2].count(0) else "utf-16-be"]
    else:
        encodings = ["utf-8-sig", "cp1252"]
    for encoding in encodings:
        try:
            text = content.decode(encoding).rstrip("\0\x1a")
        except UnicodeDecodeError:
            continue
        if not re.search("[\0-\x08]", text):
            return text
    raise Refusal("The file is not text in UTF-8, UTF-16 or Windows-1252. Save it as CSV.")


def _fit(sample: str, delimiter: str) -> tuple[int, int]:
    rows = list(csv.reader(io.StringIO(sample, newline=""), delimiter=delimiter))
    split = [cells for cells in rows if len(cells) > 1]
    return sum(looks_like_date(cell.strip()) for cells in split for cell in cells), len(split)
