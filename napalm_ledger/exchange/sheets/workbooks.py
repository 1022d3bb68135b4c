"""The tabs of an xlsx, xls or ods file, as text.

They are read in a process of their own, under a cap on memory and time. A cell in a far corner
makes the reader lay out every cell before it, and a damaged file can abort it.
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

MEMORY, SECONDS = 450 * 1024 * 1024, 30
_LOCKED = "The workbook is locked with a password. Save a copy without one, and import that."
_UNREADABLE = (
    f"The workbook is damaged, or reaches over more than {limits.WORKBOOK_CELLS:,} cells. "
    "Save its tab of results as CSV, and import that."
)


def is_workbook(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def read_tabs(content: bytes) -> dict[str, list[list[str]]]:
    if "EncryptedPackage".encode("utf-16-le") in content:
        raise Refusal(_LOCKED)
    with (
        suppress(BadZipFile, NotImplementedError, ValueError),
        ZipFile(io.BytesIO(content)) as packed,
    ):
        if sum(part.file_size for part in packed.infolist()) > limits.WORKBOOK_BYTES:
            raise Refusal(
                f"Unpacked, the workbook is over the limit of {limits.WORKBOOK_BYTES >> 20} MB. "
                "Save its tab of results as CSV, and import that."
            )
    try:
        done = subprocess.run(
            [sys.executable, "-m", __name__],
            input=content,
            capture_output=True,
            timeout=SECONDS,
            cwd=Path(__file__).parents[3],
        )
    except subprocess.TimeoutExpired:
        raise Refusal(_UNREADABLE) from None
    if done.returncode:
        raise Refusal(_LOCKED if b"PasswordError" in done.stderr else _UNREADABLE)
    return dict(json.loads(done.stdout))


def _print_tabs() -> None:
    from python_calamine import CalamineWorkbook

    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # A lower cap is there already.
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
    tabs, room = {}, limits.WORKBOOK_CELLS
    for name in workbook.sheet_names:
        tab = workbook.get_sheet_by_name(name)
        if (room := room - (tab.total_height + 1) * (tab.total_width + 1)) < 0:
            sys.exit(1)
        tabs[name] = [list(map(_as_text, row)) for row in tab.to_python(skip_empty_area=False)]
    json.dump(tabs, sys.stdout)


def _as_text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    if isinstance(value, float):
        text = f"{round(value, 7) + 0:.7f}".rstrip("0").rstrip(".")
        return text + "0" * (text[-4:-3] == ".")  # So that 1.125 cannot be read as thousands.
    return str(value)[:500]


if __name__ == "__main__":
    _print_tabs()
