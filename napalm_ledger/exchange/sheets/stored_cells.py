"""Reading what calamine leaves out of a workbook: its error cells, and its signs of currency.

calamine gives an error as a blank, and gives no formats. No one library has both for all three
kinds of workbook, so each kind has its own reader here. They run in `workbooks`' child process.
"""

import io
import re
from collections.abc import Iterator
from functools import cache
from itertools import product
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile, is_zipfile

import openpyxl
import xlrd

from .figures import find_currency_sign, is_error

_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_OFFICE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}"
_PARAGRAPH = "{urn:oasis:names:tc:opendocument:xmlns:text:1.0}p"

_SIGN_IN_BRACKETS = re.compile(r"\[\$([^]-]+)")  # As in `0.00 [$€-407]`.
# Colours, conditions and locales in brackets, and the padding that `_` and `*` ask for.
_NOT_SHOWN = re.compile(r"\[[^]]*\]|[_*].")


class StoredCell(NamedTuple):
    """A cell that is not blank. Rows and columns are counted from 0."""

    tab: str
    row: int
    column: int
    text: str
    currency_sign: str = ""  # What its format shows beside a number, such as "€" or "CHF".


def read_stored_cells(content: bytes) -> Iterator[StoredCell]:
    """Yield the cells one at a time, so that a workbook can be refused before all are read."""
    if not is_zipfile(io.BytesIO(content)):
        return _read_xls(content)
    archive = ZipFile(io.BytesIO(content))
    if "content.xml" in archive.namelist():
        return _read_ods(archive)
    return _read_xlsx(content)


def _read_xlsx(content: bytes) -> Iterator[StoredCell]:
    workbook = openpyxl.load_workbook(
        io.BytesIO(content), read_only=True, data_only=True, keep_links=False
    )
    for tab in workbook.worksheets:
        tab.reset_dimensions()  # Some programs state too small a size.
        for row, cells in enumerate(tab.iter_rows()):
            for column, cell in enumerate(cells):
                if cell.value is not None:
                    sign = _sign_in_format(cell.number_format) if cell.data_type == "n" else ""
                    yield StoredCell(tab.title, row, column, str(cell.value), sign)


def _read_xls(content: bytes) -> Iterator[StoredCell]:
    workbook = xlrd.open_workbook(
        file_contents=content, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    for tab in workbook.sheets():
        for row in range(tab.nrows):
            for column, cell in enumerate(tab.row(row)):
                if cell.ctype == xlrd.XL_CELL_ERROR:
                    error = xlrd.error_text_from_code[int(cell.value)]
                    yield StoredCell(tab.name, row, column, error)
                elif cell.ctype == xlrd.XL_CELL_NUMBER:
                    style = workbook.xf_list[tab.cell_xf_index(row, column)]
                    sign = _sign_in_format(workbook.format_map[style.format_key].format_str or "")
                    yield StoredCell(tab.name, row, column, str(cell.value), sign)
                elif cell.value:
                    yield StoredCell(tab.name, row, column, str(cell.value))


def _read_ods(archive: ZipFile) -> Iterator[StoredCell]:
    tab = ""
    next_row = 0
    for event, element in ElementTree.iterparse(archive.open("content.xml"), ("start", "end")):
        if event == "start" and element.tag == f"{_TABLE}table":
            tab = element.get(f"{_TABLE}name", "")
            next_row = 0
        elif event == "end" and element.tag == f"{_TABLE}table-row":
            rows = range(next_row, next_row + int(element.get(f"{_TABLE}number-rows-repeated", 1)))
            yield from _read_ods_row(element, tab, rows)
            next_row = rows.stop
            element.clear()


def _read_ods_row(element: ElementTree.Element, tab: str, rows: range) -> Iterator[StoredCell]:
    """Yield a row's cells. An ods file stores a run of equal rows, or of equal cells, once."""
    next_column = 0
    for cell in element:
        repeats = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
        columns = range(next_column, next_column + repeats)
        next_column = columns.stop

        shown = "".join(text for part in cell.findall(_PARAGRAPH) for text in part.itertext())
        sign = ""
        if f"{_OFFICE}value" in cell.attrib and not is_error(shown):
            sign = find_currency_sign(shown) or cell.get(f"{_OFFICE}currency", "")
        if shown or sign:
            for row, column in product(rows, columns):
                yield StoredCell(tab, row, column, shown, sign)


@cache
def _sign_in_format(number_format: str) -> str:
    """Return the sign of currency in one of Excel's number formats, if it has one."""
    if match := _SIGN_IN_BRACKETS.search(number_format):
        return match[1].strip()
    return find_currency_sign(re.sub(r'["\\]', "", _NOT_SHOWN.sub("", number_format)))
