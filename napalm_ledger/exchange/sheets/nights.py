"""From the cells that a layout has found to nights of results."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple
from uuid import UUID, uuid5

from napalm_ledger.books.models import Night
from napalm_ledger.engine import limits, money
from napalm_ledger.engine.currencies import digits
from napalm_ledger.engine.names import clean_name, name_key
from napalm_ledger.engine.refusal import Refusal

from .. import size_limits
from . import formulas
from .amounts import REBUYS, Amounts
from .answers import Answers, Question
from .dates import read_dates, utc_moment
from .figures import figure
from .grid import Cell
from .layouts.layout import BY_ROWS, Found, Layout
from .layouts.services import POKER_NOW, SPLITWISE

# A night's id comes from its results, so that it is known again after a player is renamed.
_NAMESPACE = UUID("6f1c7c0e-5d0b-4b5e-9a55-3f6b1f0a7c21")
Groups = dict[tuple[date, str, str], list[Found]]  # By date, currency and label.


@dataclass
class SheetNight:
    night: Night
    amounts: dict[str, int]
    has_own_id: bool
    date_cell: Cell

    @property
    def unaccounted(self) -> int:
        return -sum(self.amounts.values())

    @property
    def is_from_utc(self) -> bool:
        return bool(utc_moment(self.date_cell.text))


class Hint(NamedTuple):
    """Worth knowing, though the import can go ahead. An answer may change it."""

    text: str
    topic: str = ""
    answer: str = ""


@dataclass
class Reading:
    layout: Layout
    answers: Answers
    usual_currency: str
    hints: list[Hint] = field(default_factory=list)

    def nights(self) -> list[SheetNight]:
        layout = self.layout
        dates = read_dates(
            {str(found.date): found.date.text for found in layout.found}, self.answers
        )
        self._amounts = Amounts(layout, self.answers, self.usual_currency)
        self._renamed = {name_key(old): new for old, new in self.answers.rename.items()}
        self._spellings: dict[str, str] = {}
        groups: Groups = {}
        for found in layout.found:
            key = (dates[str(found.date)], self._amounts.currency_of(found.others), found.night)
            groups.setdefault(key, []).append(found)
        size_limits.require_count(len(groups), limits.NIGHTS_PER_FILE, "The sheet", "nights")
        if layout.service == POKER_NOW and self.answers.cents is None:
            example = layout.found[0].others["net"]
            raise Question("cents", f"{example}: is “{example.text}” in cents?", False)
        nets = self._best_reading_of_rebuys(groups)
        self._compare_totals(nets, {currency for _, currency, _ in groups})
        return self._settle_those_that_are_off(
            list(self._made(groups, self._without_absentees(nets)))
        )

    def _best_reading_of_rebuys(self, groups: Groups) -> list[dict[str, int]]:
        """The one under which most nights sum to zero, or else come nearest to it."""
        readings = {REBUYS[0]: self._nets(groups, REBUYS[0])}
        if not any(found.rebuys and "net" not in found.others for found in self.layout.found):
            return readings[REBUYS[0]]
        for way in REBUYS[1:]:
            with suppress(Refusal):
                readings[way] = self._nets(groups, way)
        gaps = {way: [abs(sum(n.values())) for n in nets] for way, nets in readings.items()}
        best = min(gaps, key=lambda way: (-gaps[way].count(0), sum(gaps[way])))
        self.hints.append(Hint(f"The rebuys are read as {best}, which fits the nights best."))
        return readings[best]

    def _nets(self, groups: Groups, rebuys: str) -> list[dict[str, int]]:
        nights = []
        for (day, currency, _), results in groups.items():
            nets: dict[str, int] = {}
            for found in results:
                name = self._name(found.player)
                if name in nets and self.layout.service != POKER_NOW:
                    raise Refusal(f"{found.player}: {name} is there twice for the night of {day}.")
                nets[name] = nets.get(name, 0) + self._amounts.net(found, currency, rebuys)
            size_limits.require_count(
                len(nets), limits.PLAYERS_PER_NIGHT, f"The night of {day}", "players"
            )
            nights.append(nets)
        return nights

    def _name(self, cell: Cell) -> str:
        try:
            name = clean_name(formulas.unescape_formula(cell.text))
        except Refusal as refusal:
            raise Refusal(f"{cell} should name a player. {refusal}") from None
        if not name.isdigit() and figure(name) is not None and re.search(r"[.,$€£-]", name):
            raise Refusal(f"{cell} should name a player, and holds the amount “{name}”.")
        name = self._renamed.get(name_key(name), name)
        return self._spellings.setdefault(name_key(name), name)

    def _compare_totals(self, nets: list[dict[str, int]], currencies: set[str]) -> None:
        if len(currencies) != 1 or not self.layout.totals:
            return
        (currency,), sums = currencies, Counter[str]()
        for night in nets:
            sums.update(night)
        unit, theirs = 10 ** digits(currency), Counter[str]()
        cells = {self._name(player): cell for player, cell in self.layout.totals}
        for player, cell in dict(self.layout.totals).items():  # Of several totals, the last.
            theirs[self._name(player)] += (figure(cell.text) or 0) * unit // 1000
        off = [name for name in theirs if theirs[name] != sums[name]]
        if off and not self.answers.cents and all(theirs[n] * unit == sums[n] for n in theirs):
            shown = f"{cells[off[0]]}: the total “{cells[off[0]].text}” shows that the results"
            raise Question("cents", f"{shown} are in cents. Are they?", True)
        if off and not (self.answers.cents and all(theirs[n] == sums[n] * unit for n in theirs)):
            told = (
                f"{n} has “{cells[n].text}”, not {money.format_plain(sums[n], currency)}"
                for n in off
            )
            self.hints.append(
                Hint(f"The sheet's totals disagree with its nights: {'; '.join(told)}.")
            )

    def _without_absentees(self, nets: list[dict[str, int]]) -> list[dict[str, int]]:
        zero = self.answers.zero or ("absent" if self.layout.service == SPLITWISE else None)
        if zero == "absent":
            return [{name: net for name, net in night.items() if net} for night in nets]
        is_full = len(nets) > 1 and all(night.keys() == nets[0].keys() for night in nets)
        zeros = (name for night in nets for name, net in night.items() if not net)
        if is_full and not zero and self.layout.kind != BY_ROWS and (name := next(zeros, None)):
            text = f"Everyone has a figure on every night. Did {name} play where that is zero?"
            self.hints.append(Hint(f"{text} It is read as yes.", "zero", "absent"))
        return nets

    def _made(self, groups: Groups, nets: list[dict[str, int]]) -> Iterator[SheetNight]:
        twins: Counter[str] = Counter()
        for ((day, currency, label), results), amounts in zip(groups.items(), nets, strict=True):
            gist = (
                f"{day} {currency} {sorted((name_key(name), net) for name, net in amounts.items())}"
            )
            twins[gist] += 1
            own_id = _own_id(label)
            night = Night(date=day, currency=currency, chip_value=0, title=_title(results[0]))
            night.uuid = own_id or uuid5(_NAMESPACE, f"{gist} {twins[gist]}")
            if amounts:
                yield SheetNight(night, amounts, own_id is not None, results[0].date)

    def _settle_those_that_are_off(self, nights: list[SheetNight]) -> list[SheetNight]:
        off = [
            f"{found.date_cell}: the night of {found.night.date} (“{found.date_cell.text[:30]}”) "
            f"sums to {money.format_plain(-found.unaccounted, found.night.currency)}, not to zero."
            for found in nights
            if found.unaccounted
        ]
        if off and not self.answers.unbalanced:
            raise Question(
                "unbalanced", "\n".join([*off, "Keep such nights, or skip them?"]), "keep"
            )
        is_kept = self.answers.unbalanced == "keep"
        self.hints += [Hint(f"{text} It is {'kept' if is_kept else 'skipped'}.") for text in off]
        return [found for found in nights if is_kept or not found.unaccounted]


def _title(found: Found) -> str:
    cell = found.others.get("title")
    return formulas.unescape_formula(cell.text)[: limits.TITLE_LENGTH] if cell else ""


def _own_id(label: str) -> UUID | None:
    with suppress(ValueError):
        return UUID(label)
    return None
