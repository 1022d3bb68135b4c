"""Building nights of results from the cells that a layout has found."""

import re
from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from typing import NamedTuple
from uuid import UUID, uuid5

from napalm_ledger.books.models import Night
from napalm_ledger.engine import limits, money
from napalm_ledger.engine.currencies import digits
from napalm_ledger.engine.names import clean_name, name_key
from napalm_ledger.engine.refusal import Refusal

from .. import size_limits
from .amounts import AmountReader, RebuyMeaning
from .answers import Answers, Hint, Question, Topic, Unbalanced, ZeroMeaning
from .date_spellings import parse_utc_timestamp
from .dates import read_dates
from .figures import FIGURE_SCALE, is_error, is_figure, parse_figure
from .formulas import unescape_formula
from .grid import Cell
from .layouts.layout import Layout, ResultCells, Service
from .roles import LayoutKind, Role

_NIGHT_ID_NAMESPACE = UUID("6f1c7c0e-5d0b-4b5e-9a55-3f6b1f0a7c21")

Nets = dict[str, int]  # The money that each player won in a night, by name.


@dataclass
class SheetNight:
    """A night as read from a sheet. `night` has not been saved."""

    night: Night
    amounts: Nets
    has_own_id: bool  # The sheet gives its id, as our own export does.
    date_cell: Cell

    @property
    def unaccounted(self) -> int:
        """What the results lack to sum to zero."""
        return -sum(self.amounts.values())

    @property
    def is_dated_in_utc(self) -> bool:
        return parse_utc_timestamp(self.date_cell.text) is not None


class _NightGroup(NamedTuple):
    """What the results of one night have in common."""

    date: date
    currency: str
    label: str


class _Imbalance(NamedTuple):
    """How far some nights are from summing to zero. Lower is better."""

    unbalanced_nights: int
    total_amount: int


class NightBuilder:
    """Reads one tab's results under one set of answers, and collects hints on the way."""

    def __init__(self, layout: Layout, answers: Answers, usual_currency: str) -> None:
        self.hints: list[Hint] = []
        self._layout = layout
        self._answers = answers
        self._dates = read_dates((result.date for result in layout.results), answers)
        self._amounts = AmountReader(layout, answers, usual_currency)
        self._new_names = {name_key(old): new for old, new in answers.rename.items()}
        self._first_spellings: dict[str, str] = {}  # By name key.
        self._results_by_night = self._group_results()

    def build_nights(self) -> list[SheetNight]:
        """Return the tab's nights, or raise the first question or refusal."""
        self._require_answer_about_cents()
        nets_by_night = self._read_nets_with_best_rebuy_meaning()
        self._compare_with_totals(nets_by_night)
        nets_by_night = self._apply_meaning_of_zero(nets_by_night)
        nights = self._create_nights(nets_by_night)
        return self._keep_or_skip_unbalanced(nights)

    def _group_results(self) -> dict[_NightGroup, list[ResultCells]]:
        groups = defaultdict(list)
        for result in self._layout.results:
            currency = self._amounts.read_currency(result)
            group = _NightGroup(self._dates[result.date], currency, result.night_label)
            groups[group].append(result)
        size_limits.require_count(len(groups), limits.NIGHTS_PER_FILE, "The sheet", "nights")
        return dict(groups)

    def _require_answer_about_cents(self) -> None:
        """Ask whether an export of Poker Now is in cents, since it does not say."""
        if self._layout.service == Service.POKER_NOW and self._answers.cents is None:
            example = self._layout.results[0].by_role[Role.NET]
            raise Question(
                Topic.CENTS,
                f"{example}: is “{example.text}” in cents?",
                provisional=replace(self._answers, cents=False),
            )

    def _read_nets_with_best_rebuy_meaning(self) -> dict[_NightGroup, Nets]:
        """Read the nets, taking rebuys in the way that brings the nights nearest to zero."""
        with_rebuys_as_amounts = self._read_nets(RebuyMeaning.AMOUNTS)
        rebuys_matter = any(
            result.rebuys and Role.NET not in result.by_role for result in self._layout.results
        )
        if not rebuys_matter:
            return with_rebuys_as_amounts

        nets_by_meaning = {RebuyMeaning.AMOUNTS: with_rebuys_as_amounts}
        for meaning in (RebuyMeaning.COUNTS, RebuyMeaning.INCLUDED):
            with suppress(Refusal):  # The cells cannot mean this.
                nets_by_meaning[meaning] = self._read_nets(meaning)
        best = min(nets_by_meaning, key=lambda meaning: _imbalance(nets_by_meaning[meaning]))
        self.hints.append(Hint(f"The rebuys are read as {best.label}, which fits the nights best."))
        return nets_by_meaning[best]

    def _read_nets(self, rebuy_meaning: RebuyMeaning) -> dict[_NightGroup, Nets]:
        allows_several_sittings = self._layout.service == Service.POKER_NOW
        nets_by_night = {}
        for group, results in self._results_by_night.items():
            nets: Nets = {}
            is_exported = _parse_night_id(group.label) is not None
            for result in results:
                name = self._read_name(result.player, is_exported=is_exported)
                if name in nets and not allows_several_sittings:
                    raise Refusal(
                        f"{result.player}: {name} is there twice for the night of {group.date}."
                    )
                net = self._amounts.read_net(result, group.currency, rebuy_meaning)
                nets[name] = nets.get(name, 0) + net
            size_limits.require_count(
                len(nets), limits.PLAYERS_PER_NIGHT, f"The night of {group.date}", "players"
            )
            nets_by_night[group] = nets
        return nets_by_night

    def _read_name(self, cell: Cell, *, is_exported: bool = False) -> str:
        """Return the player's name after any renaming, spelled as it first was in the tab."""
        try:
            name = clean_name(unescape_formula(cell.text))
        except Refusal as refusal:
            raise Refusal(f"{cell} should name a player. {refusal}") from None
        if is_error(name):
            raise Refusal(f"{cell} shows the error “{name}”. Put the player's name there.")
        # A bare number can be a name, and so can anything that the ledger itself exported as one.
        if not is_exported and is_figure(name) and re.search(r"[.,$€£-]", name):
            raise Refusal(
                f"{cell} should name a player, and holds the amount “{name}”. "
                "Add the players' names to the sheet."
            )
        name = self._new_names.get(name_key(name), name)
        return self._first_spellings.setdefault(name_key(name), name)

    def _compare_with_totals(self, nets_by_night: dict[_NightGroup, Nets]) -> None:
        """Hint if the sheet's own totals disagree with its nights, or ask if they show cents."""
        currencies = {group.currency for group in nets_by_night}
        if len(currencies) != 1 or not self._layout.totals:
            return
        currency = currencies.pop()
        cents_per_unit = 10 ** digits(currency)

        summed = Counter[str]()
        for nets in nets_by_night.values():
            summed.update(nets)
        total_cells = {self._read_name(player): total for player, total in self._layout.totals}
        stated = self._read_stated_totals(cents_per_unit)
        disagreeing = [name for name in stated if stated[name] != summed[name]]
        if not disagreeing:
            return

        if self._answers.cents:
            totals_are_in_cents_too = all(
                stated[name] == summed[name] * cents_per_unit for name in stated
            )
            if totals_are_in_cents_too:
                return
        elif all(stated[name] * cents_per_unit == summed[name] for name in stated):
            cell = total_cells[disagreeing[0]]
            raise Question(
                Topic.CENTS,
                f"{cell}: the total “{cell.text}” shows that the results are in cents. Are they?",
                provisional=replace(self._answers, cents=True),
            )
        differences = "; ".join(
            f"{name} has “{total_cells[name].text}”, "
            f"not {money.format_plain(summed[name], currency)}"
            for name in disagreeing
        )
        self.hints.append(Hint(f"The sheet's totals disagree with its nights: {differences}."))

    def _read_stated_totals(self, cents_per_unit: int) -> Counter[str]:
        """Return the sheet's own total for each player. Of several rows of totals, the last."""
        last_totals = {cells.player: cells.total for cells in self._layout.totals}
        stated = Counter[str]()
        for player, total in last_totals.items():
            figure = parse_figure(total.text) or 0
            # Two columns may have been renamed to one player.
            stated[self._read_name(player)] += figure * cents_per_unit // FIGURE_SCALE
        return stated

    def _apply_meaning_of_zero(
        self, nets_by_night: dict[_NightGroup, Nets]
    ) -> dict[_NightGroup, Nets]:
        """Drop the results of zero if they mean that the player was absent."""
        meaning = self._answers.zero
        if meaning is None and self._layout.service == Service.SPLITWISE:
            meaning = ZeroMeaning.ABSENT
        if meaning == ZeroMeaning.ABSENT:
            return {
                group: {name: net for name, net in nets.items() if net != 0}
                for group, nets in nets_by_night.items()
            }
        if meaning is None and self._layout.kind != LayoutKind.ROW_PER_PLAYER:
            self._hint_if_zero_may_mean_absent(list(nets_by_night.values()))
        return nets_by_night

    def _hint_if_zero_may_mean_absent(self, nights: list[Nets]) -> None:
        has_no_blanks = all(nets.keys() == nights[0].keys() for nets in nights)
        names_with_zero = [name for nets in nights for name, net in nets.items() if net == 0]
        if len(nights) > 1 and has_no_blanks and names_with_zero:
            text = (
                "Everyone has a figure on every night. "
                f"Did {names_with_zero[0]} play where that is zero? It is read as yes."
            )
            self.hints.append(Hint(text, Topic.ZERO, ZeroMeaning.ABSENT))

    def _create_nights(self, nets_by_night: dict[_NightGroup, Nets]) -> list[SheetNight]:
        """Make a night of each group that has results.

        Unless the sheet gives its id, that comes from its contents. So a second import knows
        the night again, even after a player was renamed in the ledger.
        """
        nights = []
        occurrences = Counter[str]()  # Two nights can have the very same contents.
        for group, nets in nets_by_night.items():
            if not nets:
                continue
            contents = _describe_for_id(group, nets)
            occurrences[contents] += 1
            own_id = _parse_night_id(group.label)
            first_result = self._results_by_night[group][0]
            night = Night(
                uuid=own_id or uuid5(_NIGHT_ID_NAMESPACE, f"{contents} {occurrences[contents]}"),
                date=group.date,
                currency=group.currency,
                chip_value=0,
                title=_read_title(first_result),
            )
            nights.append(
                SheetNight(night, nets, has_own_id=own_id is not None, date_cell=first_result.date)
            )
        return nights

    def _keep_or_skip_unbalanced(self, nights: list[SheetNight]) -> list[SheetNight]:
        """Do as the host says with nights that do not sum to zero, or ask what to do."""
        descriptions = [_describe_unbalanced(night) for night in nights if night.unaccounted]
        if descriptions and not self._answers.unbalanced:
            raise Question(
                Topic.UNBALANCED,
                "\n".join([*descriptions, "Keep such nights, or skip them?"]),
                provisional=replace(self._answers, unbalanced=Unbalanced.KEEP),
            )
        if self._answers.unbalanced == Unbalanced.KEEP:
            self.hints += [Hint(f"{description} It is kept.") for description in descriptions]
            return nights
        self.hints += [Hint(f"{description} It is skipped.") for description in descriptions]
        return [night for night in nights if not night.unaccounted]


def _imbalance(nets_by_night: dict[_NightGroup, Nets]) -> _Imbalance:
    gaps = [abs(sum(nets.values())) for nets in nets_by_night.values()]
    return _Imbalance(unbalanced_nights=sum(gap != 0 for gap in gaps), total_amount=sum(gaps))


def _describe_for_id(group: _NightGroup, nets: Nets) -> str:
    """Return the text that a night's id is made from. Stored ids rest on it, so never change it."""
    results = sorted((name_key(name), net) for name, net in nets.items())
    return f"{group.date} {group.currency} {results}"


def _describe_unbalanced(sheet_night: SheetNight) -> str:
    cell = sheet_night.date_cell
    night = sheet_night.night
    total = money.format_plain(-sheet_night.unaccounted, night.currency)
    return f"{cell}: the night of {night.date} (“{cell.excerpt}”) sums to {total}, not to zero."


def _read_title(result: ResultCells) -> str:
    cell = result.by_role.get(Role.TITLE)
    return unescape_formula(cell.text)[: limits.TITLE_LENGTH] if cell else ""


def _parse_night_id(label: str) -> UUID | None:
    try:
        return UUID(label)
    except ValueError:
        return None
