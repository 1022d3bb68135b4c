"""Reading the example sheets, and small ones written in a test."""

import csv
import io

from napalm_ledger.exchange.sheets import reader
from napalm_ledger.exchange.sheets.answers import Answers

from . import EXAMPLES

SHEETS = EXAMPLES / "sheets"
EVERY_CSV = sorted(str(path.relative_to(SHEETS))[:-4] for path in SHEETS.rglob("*.csv"))


def example(name):
    return (SHEETS / (name if "." in name else f"{name}.csv")).read_bytes()


def read(content, **answers):
    sheet = reader.read_sheet(
        content.encode() if isinstance(content, str) else content, Answers(**answers)
    )
    if sheet.obstacles:
        raise sheet.obstacles[0]
    return sheet


def results(content, **answers):
    return [(str(found.night.date), found.amounts) for found in read(content, **answers).nights]


def rows(text):
    return [row[:4] for row in csv.reader(io.StringIO(text))]
