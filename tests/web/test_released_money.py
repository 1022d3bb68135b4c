"""Money that version 1.1.0 stored, and the fingerprints that its pages drew, keep their meaning.

Its ledger has a night in round dollars with an exact going-home payment, a night whose bank
went home, and an open night in round dollars.
"""

import pytest

from napalm_ledger.books import audit
from napalm_ledger.books.models import Payment
from tests.support import EXAMPLES
from tests.support.books import due
from tests.support.pages import forms_in, press, text_of, upload

ROUNDED = "/nights/c688727a-a765-4235-a07b-4f254c938bcc/"
ELI_GOES_HOME = (
    "/nights/0efa9842-f359-4a1e-8f19-4d028f908d59/seats/6d60a601-e3d5-4676-9a62-f76498b1022b/"
)
# As version 1.1.0 drew them.
FINGERPRINTS = {
    f"{ROUNDED}settle/": "444d51f20547b232 725ced6d430c220a 967b6a20422cdf07 a3a54948f0a24c54 "
    "ad03135dd85a5f23 e5ce3383a16e0cfc",
    f"{ROUNDED}settle/payment/": "a3a54948f0a24c54",
    f"{ROUNDED}edit/": "a3a54948f0a24c54",
    f"{ROUNDED}log/5/": "8a8477cbcd339db1",
    "/debts/": "0647a1b3fae8d2bf 444d51f20547b232 71dbe6618213442f 8881f7bc1d8047fe "
    "967b6a20422cdf07",
}


@pytest.fixture(autouse=True)
def released_ledger(host):
    upload(host, (EXAMPLES / "released" / "ledger-3.json").read_bytes(), confirm="yes")


def test_its_going_home_payments_have_no_mark_and_so_no_debt_moves():
    rounded = [("Ben", "Ana", 300), ("Fay", "Ana", 71), ("Fay", "Eli", 29)]
    through_the_bank = [("Ben", "Ana", 500), ("Ana", "Eli", 4200), ("Fay", "Ana", 3700)]
    assert list(audit.find_faults(rebuild=True)) == []
    assert due() == rounded + through_the_bank


def test_today_s_pages_draw_the_same_fingerprints(host):
    for page, expected in FINGERPRINTS.items():
        forms = [fields for _, _, fields in forms_in(host.get(page))]
        drawn = {fields.get("shown") or fields.get("money") for fields in forms} - {None}
        assert drawn == set(expected.split())


def test_its_going_home_form_in_round_figures_is_accepted_as_a_rounded_payment(host):
    as_drawn = {"shown": "27b81e4c12a84cfe", "amount": "10.00"}
    said = text_of(press(host, host.get(ELI_GOES_HOME), "Record the payment", **as_drawn))
    assert Payment.objects.values_list("amount", "leaver").last() == (1000, "")
    assert "Eli is square" in said
