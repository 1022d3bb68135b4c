import pytest

from napalm_ledger.engine.names import clean_name, name_key
from napalm_ledger.engine.refusal import Refusal


def test_names_match_regardless_of_case_spaces_and_unicode_form():
    assert name_key(" CHLOE\N{COMBINING ACUTE ACCENT} ") == name_key("Chloé")


def test_an_accent_makes_a_different_name():
    assert name_key("Chloé") != name_key("Chloe")


@pytest.mark.parametrize("typed", ["", "  ", "\N{ZERO WIDTH SPACE}", "a\nb", "x" * 61, "\ud800"])
def test_an_empty_unprintable_or_overlong_name_is_refused(typed):
    with pytest.raises(Refusal, match="A name"):
        clean_name(typed)
