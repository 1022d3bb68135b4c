"""Users' text stays text in the exported CSV."""

import csv
import io

import pytest

from napalm_ledger.exchange.sheets.writer import write_results_csv
from tests.support.books import ending_at
from tests.support.sheets import read_or_raise

FORMULA_LIKE = ["x;=1+1", 'x;"=1+1"', "x; @a;+b", "x;'=1", "-5", "4.50", "$5", "'-5", "a,=1;;;;"]


@pytest.mark.parametrize("text", FORMULA_LIKE)
def test_a_name_or_title_is_no_formula_at_any_separator_and_imports_again(db, text):
    ending_at({text: 2, "Ben": -2}, title=f"{text}\t=2")
    exported = write_results_csv(for_excel=False)

    for separator in ",;\t":
        cells = [
            cell for row in csv.reader(io.StringIO(exported), delimiter=separator) for cell in row
        ]
        formula_like = {cell for cell in cells if cell.lstrip(' "').startswith(tuple("=+-@"))}
        assert formula_like <= {"-2.00", "-2"}  # Ben's loss, in money and in chips.

    (imported,) = read_or_raise(exported).nights
    assert imported.amounts == {text: 200, "Ben": -200}
    assert imported.night.title.split() == f"{text} =2".split()
