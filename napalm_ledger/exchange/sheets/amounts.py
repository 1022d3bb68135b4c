"""The money in a sheet's cells."""

import re
from contextlib import suppress

from napalm_ledger.engine import money
from napalm_ledger.engine.refusal import Refusal

from .answers import Answers, Question
from .figures import figure, tidied
from .grid import Cell
from .layouts.layout import Found, Layout

_MONEY_ROLES = ("net", "buy_in", "cash_out")
REBUYS = ("amounts", "counts", "in the buy-in already")
_SIGNS = {"€": "EUR", "£": "GBP", "₹": "INR"}
_MOST_REBUYS = 50
_WHOLE_UNITS = "JPY"  # Has no decimals, so reading in it takes the number as it stands.


class Amounts:
    """Reads each cell by the habits that the whole sheet shows."""

    def __init__(self, layout: Layout, answers: Answers, usual_currency: str) -> None:
        cells = [f.others[role] for f in layout.found for role in _MONEY_ROLES if role in f.others]
        texts = [tidied(cell.text) for cell in cells]
        marks = {found[1] for text in texts if (found := re.search(r"([.,])\d\d?\D*$", text))}
        headings = [cell.text for cell in layout.header.cells.values()] if layout.header else []
        self._answers = answers
        self._evident_mark = marks.pop() if len(marks) == 1 else None
        self._has_rebuys = any(re.search("re-?buy|add-?on", text, re.I) for text in headings)
        self._has_rebuys |= any(found.rebuys for found in layout.found)
        self.currency = answers.currency or _shown_currency(texts + headings, usual_currency)

    def currency_of(self, cells: dict[str, Cell]) -> str:
        if "currency" not in cells:
            return self.currency
        try:
            currency = money.clean_currency(cells["currency"].text)
        except Refusal as refusal:
            raise Refusal(f"{cells['currency']}: {refusal}") from None
        if self._answers.currency not in (None, currency):
            raise Refusal(f"{cells['currency']} says {currency}, not {self._answers.currency}.")
        return currency

    def net(self, found: Found, currency: str, rebuys: str) -> int:
        cells = found.others
        read = {role: self._read(cells[role], currency) for role in _MONEY_ROLES if role in cells}
        if "buy_in" not in read or "cash_out" not in read:
            if "net" not in read:
                row = found.player.row
                raise Refusal(f"Row {row} needs both a buy-in and a cash-out. Write 0 for none.")
            return read["net"]
        difference = read["cash_out"] - abs(read["buy_in"])
        if "net" in read:
            if read["net"] != difference and not self._has_rebuys:
                raise Refusal(
                    f"{cells['net']}: the net “{cells['net'].text}” is not the cash-out less the "
                    f"buy-in, which is {money.format_plain(difference, currency)}."
                )
            return read["net"]
        if rebuys == "amounts":
            return difference - sum(abs(self._read(cell, currency)) for cell in found.rebuys)
        counted = sum(map(_count, found.rebuys)) if rebuys == "counts" else 0
        return difference - counted * abs(read["buy_in"])

    def _read(self, cell: Cell, currency: str) -> int:
        cents, cell = self._answers.cents, cell._replace(text=tidied(cell.text))
        if cents and not re.fullmatch(r"[-−+(]?\d[\d\s.,']*\)?", cell.text):
            raise Refusal(f"{cell}: “{cell.text[:30]}” is not a whole number of cents.")
        unit = _WHOLE_UNITS if cents else currency
        try:
            with suppress(money.AmbiguousAmount):
                return money.parse_money(cell.text, unit, self._answers.decimal)
            if self._evident_mark:
                return money.parse_money(cell.text, unit, self._evident_mark)
        except Refusal as refusal:
            reason = f"“{cell.text[:30]}” is not a whole number of cents." if cents else refusal
            raise Refusal(f"{cell}: {reason}") from None
        raise Question(
            "decimal",
            f"{cell}: does the mark in “{cell.text}” stand for decimals or thousands?",
            "," if "." in cell.text else ".",
        )


def _count(cell: Cell) -> int:
    count, rest = divmod(figure(cell.text) or 0, 1000)
    if rest or not 0 <= count <= _MOST_REBUYS or figure(cell.text) is None:
        raise Refusal(f"{cell}: “{cell.text[:30]}” is not a count of rebuys.")
    return count


def _shown_currency(texts: list[str], usual: str) -> str:
    text = " ".join(texts)
    shown = {code for sign, code in _SIGNS.items() if sign in text}
    for code in re.findall(r"(?<=[\d(])\s?([A-Z]{3})\b|\b([A-Z]{3})(?=\s?-?\d)", text):
        with suppress(Refusal):
            shown.add(money.clean_currency("".join(code)))
    if len(shown) > 1:
        raise Question(
            "currency", f"The sheet shows {' and '.join(sorted(shown))}. Which is it?", min(shown)
        )
    if shown:
        return shown.pop()
    return "USD" if "$" in text and "$" not in money.currency_symbol(usual) else usual
