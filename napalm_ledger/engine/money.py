"""Money is a whole number of a currency's smallest unit. Here it meets text."""

import re
import unicodedata
from decimal import Decimal
from functools import cache

from babel import numbers

from . import limits
from .currencies import digits
from .refusal import Refusal

LOCALE = "en_US"
MINUS = "−"
_NUMBER = re.compile(r"[.,]?[0-9](?:[0-9.,' ]*[0-9])?")


class AmbiguousAmount(Refusal):
    """`1,000` is a thousand to some and one to others."""


def clean_currency(typed: str) -> str:
    code = typed.strip().upper()
    if code not in _currencies():
        raise Refusal(f"“{typed[:20]}” is not a currency code, such as USD or EUR.")
    return code


@cache
def currency_symbol(currency: str) -> str:
    return numbers.get_currency_symbol(currency, LOCALE)


def format_plain(amount: int, currency: str) -> str:
    """`-4.50`, as files and links want it."""
    return f"{Decimal(amount).scaleb(-digits(currency)):f}"


def format_money(amount: int, currency: str, *, signed: bool = False) -> str:
    """`−$4.50`, for people to read."""
    size = Decimal(abs(amount)).scaleb(-digits(currency))
    return f"{_sign(amount, signed)}{currency_symbol(currency)}{size:,f}"


def format_chips(count: int, *, signed: bool = False) -> str:
    return f"{_sign(count, signed)}{abs(count):,}"


def parse_plain(text: str, currency: str) -> int:
    """The inverse of `format_plain`: no symbols or grouping, and a point is the decimal mark."""
    match = re.fullmatch(r"([-+]?)([0-9]+)(?:\.([0-9]+))?", text)
    if not match:
        raise Refusal(f"“{text[:20]}” is not a plain amount, such as 4.50.")
    size = _smallest_units(match[2], match[3] or "", currency, text)
    return -size if match[1] == "-" else size


def parse_money(typed: str, currency: str, decimal_mark: str | None = None) -> int:
    """Read an amount as people type it: `0,25`, `.25`, `$0.25`, `(4.50)`, `−1 200,50 €`.

    Without a `decimal_mark`, an amount that reads two ways raises `AmbiguousAmount`.
    """
    shown = typed.strip()[:30]
    text = re.sub("[−–—]", "-", unicodedata.normalize("NFKC", typed)).replace("’", "'").strip()
    number = _NUMBER.search(text)
    around = text.replace(number[0], "", 1) if number else ""
    signs = re.sub(r"[^-+()]", "", around)
    if not number or signs not in ("", "+", "-", "()") or re.search(r"\d", around):
        raise Refusal(f"“{shown}” is not an amount of money.")
    unit = re.sub(r"[-+()\s]", "", around)
    if unit and unit.upper() not in _symbols(currency):
        raise Refusal(f"“{shown}” is not an amount in {currency}.")
    mark = decimal_mark or _decimal_mark(number[0], currency, shown)
    whole, _, fraction = number[0].partition(mark)
    grouped = re.fullmatch(r"[0-9]*|[1-9][0-9]{0,2}([.,' ])(?:[0-9]{2,3}\1)*[0-9]{3}", whole)
    if not grouped or not re.fullmatch("[0-9]*", fraction):
        raise Refusal(f"“{shown}” is not an amount of money.")
    size = _smallest_units(re.sub(r"\D", "", whole), fraction, currency, shown)
    return -size if signs in ("-", "()") else size


@cache
def _currencies() -> set[str]:
    return numbers.list_currencies()


def _sign(amount: int, signed: bool) -> str:
    if amount < 0:
        return MINUS
    return "+" if signed and amount else ""


def _symbols(currency: str) -> set[str]:
    """The code, the symbol abroad (`CA$`), and the symbols at home (`$`, `kr`)."""
    abroad = currency_symbol(currency)
    at_home = "".join(sign for sign in abroad if unicodedata.category(sign) == "Sc")
    local = {"SEK": "KR", "NOK": "KR", "DKK": "KR", "PLN": "ZŁ", "CZK": "KČ", "USD": "US$"}
    return {currency, abroad.upper(), at_home, local.get(currency, currency)}


def _decimal_mark(number: str, currency: str, shown: str) -> str:
    marks = re.findall("[.,]", number)
    if not marks:
        return "."
    last: str = marks[-1]
    other = "," if last == "." else "."
    if marks.count(last) > 1:
        return other
    if not re.fullmatch("[1-9][0-9]{0,2}[.,][0-9]{3}", number):
        return last
    if digits(currency) == 0:
        return other
    if digits(currency) == 3 and last == ".":
        return last
    whole, fraction = number.split(last)
    small = f"{whole}.{fraction}".rstrip("0").rstrip(".")
    raise AmbiguousAmount(f"Does “{shown}” mean {whole}{fraction} or {small}? Write it that way.")


def _smallest_units(whole: str, fraction: str, currency: str, shown: str) -> int:
    places, fraction = digits(currency), fraction.rstrip("0")
    if len(fraction) > places:
        raise Refusal(
            f"“{shown[:30]}” has too many decimals: "
            f"the smallest amount in {currency} is {format_money(1, currency)}."
        )
    units = (whole + fraction.ljust(places, "0")).lstrip("0") or "0"
    if len(units) > len(str(limits.MONEY)) or int(units) > limits.MONEY:
        raise Refusal(f"“{shown[:30]}” is more than the ledger can hold.")
    return int(units)
