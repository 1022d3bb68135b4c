"""Comparing a sheet's nights with the ledger's, so that none counts twice.

A *duplicate* is a night that the ledger has already, and is passed over. A *clash* is a night of
the ledger's that may be the same evening with other results or another date. The host decides.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import date

from napalm_ledger.books.duplicate_nights import NightResults, confusable_dates, load_results
from napalm_ledger.books.models import Night
from napalm_ledger.engine.names import name_key
from napalm_ledger.engine.refusal import Refusal

from .answers import Hint
from .nights import SheetNight
from .reader import Sheet


class DuplicateFinder:
    """Sorts a sheet's nights into those `already_there` and the `new_nights`.

    It adds to the sheet's hints as it goes, so that they are shown beside a refusal too.
    """

    def __init__(self, sheet: Sheet) -> None:
        self.already_there: list[Night] = []
        self.new_nights: list[SheetNight] = []
        self._sheet = sheet
        self._ids_in_sheet = {each for sheet_night in sheet.nights for each in sheet_night.ids}
        stored_nights = load_results(Night.objects.all())
        self._stored_by_date = _group_by_date(stored_nights)
        # A stored night can be the duplicate of only one of the sheet's.
        self._unmatched = {stored.night.uuid: stored for stored in stored_nights}

    def match_duplicates(self) -> None:
        """Fill in `already_there` and `new_nights`."""
        for sheet_night in self._sheet.nights:
            duplicate = self._find_duplicate(sheet_night)
            if duplicate is None:
                self.new_nights.append(sheet_night)
                continue
            night = duplicate.night
            if night.binned:
                self._hint(f"The night of {night.date} is in the ledger, deleted.")
            elif not night.closed:
                self._hint(f"The night of {night.date} is in the ledger, still open.")
            elif sheet_night.has_own_id:
                _require_same_results(_results_of(sheet_night), duplicate)
            del self._unmatched[night.uuid]
            self.already_there.append(night)

    def find_clashes(self) -> dict[Night, str]:
        """Return the stored nights that the new ones could replace, each with a description.

        Refuses a clash with a night that was played at the table, or that has debts or payments.
        No import replaces those.
        """
        clashes = {}
        for sheet_night in self.new_nights:
            if sheet_night.has_own_id:
                continue  # Its id shows that it is a different night.
            for stored in self._clashing_with(sheet_night):
                night = stored.night
                description = _describe_clash(night, sheet_night.night.date)
                if night.binned:
                    self._hint(f"{description} It is deleted, and cannot come back beside this.")
                elif stored.was_played_at_table:
                    state = "was played at the table" if night.closed else "is still open"
                    raise Refusal(
                        f"{description} It {state}. Delete it, or leave this one out of the sheet."
                    )
                else:
                    clashes[night] = description

        clashes |= self._find_false_nights()
        for night, description in clashes.items():
            if night.debts.exists() or night.payments.in_force().exists():
                raise Refusal(
                    f"{description} Replacing it would lose its debts and payments. "
                    "Edit it under Nights, and leave this one out of the sheet."
                )
        return clashes

    def _find_false_nights(self) -> dict[Night, str]:
        """Return the nights that an earlier import made of rows that are none, such as totals."""
        found = {}
        for false_night in self._sheet.false_nights:
            nets = _results_of(false_night).nets
            for stored in self._unmatched_on(false_night.night.date):
                night = stored.night
                is_imported = not stored.was_played_at_table and not night.binned
                if is_imported and nets.items() <= stored.nets.items():
                    found[night] = (
                        f"The ledger already has a night on {night.date} with the figures of "
                        f"row {false_night.date_cell.row}, which is a repayment or a total."
                    )
        return found

    def _find_duplicate(self, sheet_night: SheetNight) -> NightResults | None:
        """Return the stored night with the same id, or else with the same date and results."""
        for night_id in sheet_night.ids:
            if night_id in self._unmatched:
                return self._unmatched[night_id]
        results = _results_of(sheet_night)
        for stored in self._unmatched_on(sheet_night.night.date):
            is_reserved_by_id = stored.night.uuid in self._ids_in_sheet
            if not is_reserved_by_id and results.has_same_results(stored):
                return stored
        return None

    def _clashing_with(self, sheet_night: SheetNight) -> Iterator[NightResults]:
        results = _results_of(sheet_night)
        days = confusable_dates(sheet_night.night.date, across_midnight=sheet_night.is_dated_in_utc)
        if sheet_night.has_no_year:
            days |= _same_day_in_years_around(sheet_night.night.date)
        for day in sorted(days):
            for stored in self._unmatched_on(day):
                if results.clashes_with(stored):
                    yield stored

    def _unmatched_on(self, day: date) -> list[NightResults]:
        on_day = self._stored_by_date.get(day, [])
        return [stored for stored in on_day if stored.night.uuid in self._unmatched]

    def _hint(self, text: str) -> None:
        self._sheet.hints.append(Hint(text))


def _results_of(sheet_night: SheetNight) -> NightResults:
    nets = {name_key(name): net for name, net in sheet_night.amounts.items()}
    return NightResults(sheet_night.night, nets)


def _same_day_in_years_around(day: date) -> set[date]:
    days = set()
    for year in (day.year - 1, day.year + 1):
        with suppress(ValueError):  # 29 February.
            days.add(day.replace(year=year))
    return days


def _group_by_date(stored_nights: Iterable[NightResults]) -> dict[date, list[NightResults]]:
    """Group nights by date. Deleted ones come last, so that the others are matched first."""
    by_date = defaultdict(list)
    for stored in sorted(stored_nights, key=lambda stored: stored.night.binned):
        by_date[stored.night.date].append(stored)
    return by_date


def _require_same_results(in_sheet: NightResults, stored: NightResults) -> None:
    """Refuse an exported night that has come back with its id, but with other contents."""
    # A player may have been renamed since, so a name on one side alone is no difference.
    names_in_both = in_sheet.nets.keys() & stored.nets.keys()
    is_same = (
        all(in_sheet.nets[name] == stored.nets[name] for name in names_in_both)
        and sorted(in_sheet.nets.values()) == sorted(stored.nets.values())
        and in_sheet.night.date == stored.night.date
        and in_sheet.night.currency == stored.night.currency
    )
    if not is_same:
        raise Refusal(
            f"The {in_sheet.night} is in the ledger already, with other contents. "
            "Edit it in the ledger instead, and take its rows out of the sheet."
        )


def _describe_clash(stored: Night, date_in_sheet: date) -> str:
    if stored.date == date_in_sheet:
        contents = "other results for some of these players"
    else:
        contents = f"the results of {date_in_sheet}"
    return (
        f"The ledger already has a night on {stored.date}, in {stored.currency}, with {contents}."
    )
