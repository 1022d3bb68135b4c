"""Telling a figure from a word, before anything is known about the currency."""

import re
import unicodedata
from contextlib import suppress
from decimal import Decimal
from functools import lru_cache

from napalm_ledger.engine import money
from napalm_ledger.engine.refusal import Refusal

from .dates import looks_like_date

_ABSENT = {"", *"- -- – — . x n/a na #n/a absent away dnp dns out abs".split()}
_WORD = re.compile(r"[^\W\d_]+\$|[^\W\d_]+\.?")
_THOUSANDTHS = "KWD"  # No currency has more decimals.


def is_absent(text: str) -> bool:
    return text.casefold() in _ABSENT


def tidied(text: str) -> str:
    """Without what spreadsheets add: a dash for zero beside a currency's sign, and rounding noise.

    >>> [tidied(text) for text in ("$ -", "11.499999999999998", "-1.77636E-15", "0.333333333333")]
    ['0', '11.50', '0.00', '0.333333333333']
    """
    if re.fullmatch(r"[$€£¥₹]\s*[-–]|[-–]\s*[$€£¥₹]", text):
        return "0"
    if noisy := re.fullmatch(r"-?\d{1,12}(?:([.,])\d{8,20}|([.,])?\d{0,20}[eE]-\d\d)", text):
        exact = Decimal(text.replace(",", "."))
        if abs(exact - round(exact, 2)) < Decimal("1e-7"):
            return f"{round(exact, 2) + 0:f}".replace(".", noisy[1] or noisy[2] or ".")
    return text


@lru_cache(maxsize=20_000)
def figure(text: str) -> int | None:
    """Its size in thousandths, good enough for the sheet's own arithmetic."""
    bare = _WORD.sub(lambda word: "" if _is_a_unit(word[0]) else word[0], tidied(text[:60]))
    bare = "".join(sign for sign in bare if unicodedata.category(sign) != "Sc")
    grouping = re.search(r"[1-9]\d{0,2}([.,])\d{3}(?!\d)", bare)
    is_thousands = grouping and len(re.findall("[.,]", bare)) == 1
    with suppress(Refusal):
        if not looks_like_date(text):
            return money.parse_money(
                re.sub("[.,]", "", bare) if is_thousands else bare, _THOUSANDTHS
            )
    return None


def is_meant_as_a_figure(text: str) -> bool:
    """Such as `10 W 8 R`, which must be asked about, and not passed over as a word."""
    return figure(text) is not None or (bool(re.search(r"\d", text)) and not looks_like_date(text))


def _is_a_unit(word: str) -> bool:
    with suppress(Refusal):
        return bool(money.clean_currency(word))
    return word.endswith("$") or word.casefold() in ("kr", "kr.", "zł", "kč", "cn")
