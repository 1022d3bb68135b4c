"""What the screens say of a night once its debts are combined with another's."""

import pytest

from napalm_ledger.engine import entries as e
from tests.support.books import change, combine, ending_at, pay, start
from tests.support.pages import text_of, url
from tests.support.tables import CLOSE

SIDE_BET = e.Transfer("Cy", "Ben", 6)


@pytest.fixture
def first_night(db):
    """Cy pays Ana, and not Ben. A week later Ben loses to Ana, and Cy pays her in his place."""
    joins = [e.Join(name) for name in ("Ana", "Ben", "Cy")]
    night = start(*joins, e.Transfer("Cy", "Ana", 10), SIDE_BET, CLOSE, chip_value=100)
    pay("Cy")
    ending_at({"Ana": 6, "Ben": -6}, day="2026-03-13")
    combine()
    return night


def test_a_night_s_own_payments_are_listed_apart_from_the_combined_ones(host, first_night):
    said = text_of(host.get(url(first_night, "settle/")))
    own, combined = said.split("Together with other nights")
    assert "Cy pays Ana $10.00 Lost $16.00, $6.00 to pay was combined" in own
    assert combined.startswith(" Cy pays Ana $6.00")
    assert "in all" not in said


def test_a_later_correction_is_among_the_night_s_own_payments(host, first_night):
    change(first_night, SIDE_BET, e.Transfer("Cy", "Ben", 4))
    own, combined = text_of(host.get(url(first_night, "settle/"))).split("Together with other")
    assert "Ben pays Cy $2.00" in own
    assert "Ben pays" not in combined.split("Copy who pays whom")[0]


def test_debts_says_which_nights_a_combined_debt_is_for(host, first_night):
    said = text_of(host.get("/debts/"))
    assert "Cy pays Ana $6.00 2 nights combined, 6 March 2026 to 13 March 2026" in said
