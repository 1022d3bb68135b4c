"""A new kind of entry fails a test here for each table that lacks it. mypy finds each `match`."""

from typing import get_args

import pytest

from napalm_ledger.engine import codec
from napalm_ledger.engine import entries as e
from napalm_ledger.exchange.ledger_file import writer
from napalm_ledger.exchange.ledger_file.entry_shapes import entry_shape
from napalm_ledger.exchange.ledger_file.shapes import Names
from napalm_ledger.web.forms.kinds import TO_ADD, TO_CORRECT
from tests.support import ROOT, drawn

KINDS = get_args(e.Entry)
# Each with every field filled in.
EXAMPLES = [
    e.Join("Ana", "Ben"),
    e.Leave("Ana"),
    e.Move("Ana", "Ben"),
    e.BuyIn("Ana", 5, "Ben", "Cy"),
    e.Transfer("Ana", "Ben", 5),
    e.SharedCost("Ana", 1800, ("Ben", "Ana"), "pizza"),
    e.StartGame("Ana", carried={"Ben": e.Carried(2, 1)}),
    e.ChangeRules({"ante": 2, "cap": None}),
    e.Deal("Ana"),
    e.Round(("Ana",), ("Ben",), ("Ben",)),
    e.EndHand(),
    e.EndGame(e.PotFate.CARRY),
    e.Results({"Ana": 450, "Ben": -450}),
    e.Close(),
]
WHOLE_NIGHT = {e.Results, e.Close}  # Neither is played, nor added by a form.
each_example = pytest.mark.parametrize("entry", EXAMPLES, ids=lambda entry: type(entry).__name__)


def test_there_is_an_example_of_each_kind():
    assert {type(entry) for entry in EXAMPLES} == set(KINDS)


@each_example
def test_the_database_reads_what_it_wrote(entry):
    assert codec.decode_entry(codec.encode_entry(entry)) == entry


@each_example
def test_a_ledger_file_reads_what_it_wrote(entry):
    assert entry_shape(Names(), "USD")(writer.entry_data(entry, "USD")) == entry


@each_example
def test_the_file_format_documents_it_and_its_fields(entry):
    kind, *fields = (data := codec.encode_entry(entry))
    rows = (ROOT / "docs" / "files.md").read_text(encoding="utf-8").splitlines()
    (row,) = [row for row in rows if row.startswith(f"| `{data[kind]}` |")][:1]
    assert [field for field in fields if f"`{field}`" not in row] == []


def test_each_kind_says_which_form_corrects_it():
    assert set(TO_CORRECT) == set(KINDS)


def test_each_kind_that_is_played_can_be_added():
    assert {TO_CORRECT[kind] for kind in set(KINDS) - WHOLE_NIGHT} <= set(TO_ADD.values())


def test_the_property_tests_play_each_kind():
    assert set(drawn.MAKERS) == set(KINDS) - WHOLE_NIGHT
