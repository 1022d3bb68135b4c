"""Reading the tabs of an xlsx, xls or ods file as text.

They are read in a child process, under a cap on memory and time. A cell in a far corner makes
the library lay out every cell before it, and a damaged file can abort the process.
"""

import io
import json
import subprocess
import sys
from contextlib import suppress
from datetime import date
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from napalm_ledger.engine import limits
from napalm_ledger.engine.refusal import Refusal

Tabs = dict[str, list[list[str]]]  # Each tab's rows of texts, by the tab's name.

_MEMORY_LIMIT_BYTES = 450 * 1024 * 1024
_TIME_LIMIT_SECONDS = 30
_LONGEST_CELL = 500  # Characters.
_ZIP_SIGNATURE = b"PK\x03\x04"  # xlsx and ods.
_OLE_SIGNATURE = b"\xd0\xcf\x11\xe0"  # xls, and an xlsx that has a password.
_LOCKED = "The workbook is locked with a password. Save a copy without one, and import that."
_UNREADABLE = (
    f"The workbook is damaged, or reaches over more than {limits.WORKBOOK_CELLS:,} cells. "
    "Save its tab of results as CSV, and import that."
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((_ZIP_SIGNATURE, _OLE_SIGNATURE))


def read_tabs(content: bytes) -> Tabs:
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
    tabs: Tabs = json.loads(child.stdout)
    return tabs


def _unpacked_size(content: bytes) -> int:
    """Return the bytes that a zip archive unpacks to, or 0 for any other file."""
    try:
        with ZipFile(io.BytesIO(content)) as archive:
            return sum(member.file_size for member in archive.infolist())
    except (BadZipFile, NotImplementedError, ValueError):
        return 0


def _convert_in_child_process() -> None:
    """Read a workbook from standard input, and write its tabs to standard output as JSON."""
    from python_calamine import CalamineWorkbook

    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower cap is there already.
            resource.setrlimit(resource.RLIMIT_AS, (_MEMORY_LIMIT_BYTES, _MEMORY_LIMIT_BYTES))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    tabs: Tabs = {}
    total_cells = 0
    for name in workbook.sheet_names:
        tab = workbook.get_sheet_by_name(name)
        total_cells += (tab.total_height + 1) * (tab.total_width + 1)
        if total_cells > limits.WORKBOOK_CELLS:
            sys.exit(1)
        rows = tab.to_python(skip_empty_area=False)
        tabs[name] = [[_format_cell(value) for value in row] for row in rows]
    json.dump(tabs, sys.stdout)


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
