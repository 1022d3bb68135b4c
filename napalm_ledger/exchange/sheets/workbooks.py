"""Reading the tabs of an xlsx, xls or ods file as text.

They are read in a child process, under a cap on memory and time. A cell in a far corner makes
the library lay out every cell before it, and a damaged file can abort the process.
"""

import io
import subprocess
import sys
from collections import defaultdict
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

import msgspec

from napalm_ledger.engine import limits
from napalm_ledger.engine.refusal import Refusal

from .figures import is_error

_MEMORY_LIMIT_BYTES = 450 * 1024 * 1024
_TIME_LIMIT_SECONDS = 30
_LONGEST_CELL = 500  # Characters.
_ZIP_SIGNATURE = b"PK\x03\x04"  # xlsx and ods.
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # xls, and an xlsx that has a password.
_LOCKED = "The workbook is locked with a password. Save a copy without one, and import that."
_UNREADABLE = (
    f"The workbook is damaged, or holds more than {limits.WORKBOOK_CELLS:,} cells or "
    f"{limits.WORKBOOK_CHARACTERS:,} characters. Save its tab of results as CSV, and import that."
)

TextByRowAndColumn = dict[int, dict[int, str]]  # Both are counted from 0.


class Tab(msgspec.Struct):
    rows: list[list[str]]
    currency_signs: TextByRowAndColumn  # Of the cells that are formatted as money.


class Workbook(msgspec.Struct):
    tabs: dict[str, Tab]  # By name.
    are_formats_read: bool  # If not, neither are its errors.


class _ErrorsAndSigns(NamedTuple):
    """What calamine leaves out of one tab."""

    errors: TextByRowAndColumn
    currency_signs: TextByRowAndColumn


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP_SIGNATURE, _OLE_SIGNATURE))


def read_workbook(content: bytes) -> Workbook:
    """Return the text of every cell. Refuses a workbook that is locked, damaged or too large."""
    if "EncryptedPackage".encode("utf-16-le") in content:
        raise Refusal(_LOCKED)
    if _unpacked_size(content) > limits.WORKBOOK_BYTES:
        raise Refusal(
            f"Unpacked, the workbook is over the limit of {limits.WORKBOOK_BYTES >> 20} MB. "
            "Save its tab of results as CSV, and import that."
        )
    folder_above_package = Path(__file__).parents[3]
    try:
        child = subprocess.run(
            [sys.executable, "-m", __name__],
            input=content,
            capture_output=True,
            timeout=_TIME_LIMIT_SECONDS,
            cwd=folder_above_package,
        )
    except subprocess.TimeoutExpired:
        raise Refusal(_UNREADABLE) from None
    if child.returncode != 0:
        raise Refusal(_LOCKED if b"PasswordError" in child.stderr else _UNREADABLE)
    return msgspec.json.decode(child.stdout, type=Workbook)


def _unpacked_size(content: bytes) -> int:
    """Return the bytes that a zip archive unpacks to, or 0 for any other file."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (BadZipFile, NotImplementedError, ValueError):
        return 0


def _convert_in_child_process() -> None:
    """Read a workbook from standard input, and write its tabs to standard output as JSON."""
    from python_calamine import CalamineWorkbook, SheetVisibleEnum

    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower cap is there already.
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_LIMIT_BYTES, _MEMORY_LIMIT_BYTES))
    content = sys.stdin.buffer.read()
    left_out = _find_errors_and_signs(content)

    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    tabs = {}
    total_cells = 0
    for details in workbook.sheets_metadata:
        if details.visible == SheetVisibleEnum.VeryHidden:
            continue  # Only a macro can show such a tab, so the host has never seen it.
        tab = workbook.get_sheet_by_name(details.name)
        total_cells += (tab.total_height + 1) * (tab.total_width + 1)
        if total_cells > limits.WORKBOOK_CELLS:
            sys.exit(1)
        values = tab.to_python(skip_empty_area=False)
        rows = [[_format_cell(value) for value in row] for row in values]
        found = (left_out or {}).get(details.name, _ErrorsAndSigns({}, {}))
        _write_in_errors(rows, found.errors)
        tabs[details.name] = Tab(rows, found.currency_signs)
    converted = Workbook(tabs, are_formats_read=left_out is not None)
    sys.stdout.buffer.write(msgspec.json.encode(converted))


def _find_errors_and_signs(content: bytes) -> dict[str, _ErrorsAndSigns] | None:
    """Return them by the tab's name, or None for a workbook that only calamine can read.

    This comes first, and exits if there is too much text. A workbook stores a string once however
    many cells show it, and calamine would make a copy for each.
    """
    from .stored_cells import read_stored_cells  # Its libraries are slow to load.

    by_tab: dict[str, _ErrorsAndSigns] = defaultdict(lambda: _ErrorsAndSigns({}, {}))
    characters = 0
    try:
        for number, cell in enumerate(read_stored_cells(content), start=1):
            characters += len(cell.text)
            if number > limits.WORKBOOK_CELLS or characters > limits.WORKBOOK_CHARACTERS:
                sys.exit(1)
            found = by_tab[cell.tab]
            if is_error(cell.text):
                found.errors.setdefault(cell.row, {})[cell.column] = cell.text
            elif cell.currency_sign:
                found.currency_signs.setdefault(cell.row, {})[cell.column] = cell.currency_sign
    except Exception:  # These libraries raise all kinds, for files that calamine accepts.
        return None
    return by_tab or None


def _write_in_errors(rows: list[list[str]], errors: TextByRowAndColumn) -> None:
    """Put each error in its place, which may lie beyond the last cell that calamine saw."""
    for row, errors_in_row in errors.items():
        rows.extend([] for _ in range(len(rows), row + 1))
        for column, error in errors_in_row.items():
            rows[row].extend("" for _ in range(len(rows[row]), column + 1))
            rows[row][column] = error


def _format_cell(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat().partition("T")[0]
    if isinstance(value, float):
        return _format_float(value)
    return str(value)[:_LONGEST_CELL]


def _format_float(value: float) -> str:
    rounded = round(value, 7) + 0  # Adding zero turns -0.0 into 0.0.
    text = f"{rounded:.7f}".rstrip("0").rstrip(".")
    _, _, decimals = text.partition(".")
    if len(decimals) == 3:
        return f"{text}0"  # So that 1.125 cannot be read as thousands.
    return text


if __name__ == "__main__":
    _convert_in_child_process()
