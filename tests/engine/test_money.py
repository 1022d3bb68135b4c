import babel.numbers
import pytest

from napalm_ledger.engine import money
from napalm_ledger.engine.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "currency", "amount"),
    [
        ("0,25", "USD", 25),
        (".25", "USD", 25),
        ("$0.25", "USD", 25),
        ("(4.50)", "USD", -450),
        ("−4.50", "USD", -450),
        ("-$1,234.50", "USD", -123450),
        ("1.234,50 €", "EUR", 123450),
        ("1 200,50", "EUR", 120050),
        ("100", "JPY", 100),
        ("0.125", "KWD", 125),
    ],
)
def test_amounts_are_parsed_as_people_type_them(typed, currency, amount):
    assert money.parse_money(typed, currency) == amount


@pytest.mark.parametrize(
    ("typed", "currency", "reason"),
    [
        ("1,000", "USD", r"mean 1000 or 1\?"),
        ("0.333", "USD", r"smallest amount in USD is \$0.01"),
        ("0.5", "JPY", "too many decimals"),
        ("10 W 8 R", "USD", "not an amount"),
        ("€5", "USD", "not an amount in USD"),
        ("1e3", "USD", "not an amount"),
        ("NaN", "USD", "not an amount"),
        ("9" * 30, "USD", "more than the ledger can hold"),
    ],
)
def test_an_amount_is_never_guessed(typed, currency, reason):
    with pytest.raises(Refusal, match=reason):
        money.parse_money(typed, currency)


def test_a_currency_code_is_tidied_and_must_exist():
    assert money.clean_currency(" eur ") == "EUR"
    with pytest.raises(Refusal, match="not a currency code"):
        money.clean_currency("euros")


def test_money_is_shown_with_the_decimals_of_its_currency():
    assert money.format_money(-123450, "USD") == "−$1,234.50"
    assert money.format_money(500, "JPY", signed=True) == "+¥500"
    assert money.format_plain(-450, "USD") == "-4.50"


@pytest.mark.parametrize(
    ("currency", "shown"), [("HUF", "250"), ("COP", "250"), ("IDR", "250"), ("RSD", "2.50")]
)
@pytest.mark.parametrize("babel_says", [0, 2])
def test_decimals_do_not_depend_on_babel(monkeypatch, currency, shown, babel_says):
    monkeypatch.setattr(babel.numbers, "get_currency_precision", lambda _: babel_says)
    assert money.format_plain(250, currency) == shown
    assert money.parse_money(shown, currency) == 250
