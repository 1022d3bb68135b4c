"""Poker Now's export, as a preset on the layout with a row per player.

A row is one sitting of one player, who may have several in a night.
"""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from napalm_ledger.engine.refusal import Refusal

from ..date_spellings import parse_utc_timestamp
from ..figures import means_absent
from ..grid import Axis, Cell
from ..roles import LayoutKind, Role
from . import row_per_player
from .layout import Layout, ResultCells, Service

_ROWS_SEARCHED_FOR_HEADER = 10
_ROLE_BY_HEADING = {
    "player_nickname": Role.PLAYER,
    "player_id": Role.SKIP,
    "session_start_at": Role.DATE,
    "net": Role.NET,
}
_LONGEST_GAP_BETWEEN_STARTS = timedelta(hours=12)  # Within one night.
_LONGEST_SITTING = timedelta(hours=24)


def read_if_export(layout: Layout) -> bool:
    """If the tab has Poker Now's headings, fill in its layout and return True."""
    for row in layout.rows[:_ROWS_SEARCHED_FOR_HEADER]:
        column_by_heading = {cell.text.casefold(): column for column, cell in row.cells.items()}
        if all(heading in column_by_heading for heading in _ROLE_BY_HEADING):
            _read_sittings(layout, row, column_by_heading)
            return True
    return False


def _read_sittings(layout: Layout, header: Axis, column_by_heading: Mapping[str, int]) -> None:
    layout.service = Service.POKER_NOW
    layout.kind = LayoutKind.ROW_PER_PLAYER
    width = max(header.cells) + 1
    preset_roles = [
        _ROLE_BY_HEADING.get(header.cell(column).text.casefold(), Role.SKIP)
        for column in range(width)
    ]
    row_per_player.find_results(layout, header, preset_roles)
    # The layout has no results until each has a time, in case that is refused.
    sittings = layout.results
    layout.results = []

    end_column = column_by_heading.get("session_end_at")
    sittings = _fill_in_missing_starts(layout, sittings, end_column)
    sittings.sort(key=_start_time)
    id_by_row = {row.number: row.cell(column_by_heading["player_id"]).text for row in layout.rows}
    sittings = _use_latest_nicknames(sittings, id_by_row)
    layout.results = _date_by_start_of_night(sittings, end_column)


def _fill_in_missing_starts(
    layout: Layout, sittings: Sequence[ResultCells], end_column: int | None
) -> list[ResultCells]:
    """Give a sitting that has no start its end, or another row's time, or the host's date."""
    rows = {row.number: row for row in layout.rows}

    def own_time(sitting: ResultCells) -> Cell | None:
        row = rows[sitting.player.row]
        cells = [row.cell(sitting.date.column)]
        if end_column is not None:
            cells.append(row.cell(end_column))
        return next((cell for cell in cells if not means_absent(cell.text)), None)

    own_times = [own_time(sitting) for sitting in sittings]
    time = next((cell for cell in own_times if cell), None)
    filled_in = []
    for sitting, own in zip(sittings, own_times, strict=True):
        time = own or time or sitting.date._replace(text=layout.require_given_date())
        filled_in.append(sitting._replace(date=time))
    return filled_in


def _use_latest_nicknames(
    sittings: Sequence[ResultCells], id_by_row: Mapping[int, str]
) -> list[ResultCells]:
    """Give all the sittings of one player's id the nickname from the last of them."""

    def player_id(sitting: ResultCells) -> str:
        return id_by_row[sitting.player.row] or sitting.player.text

    latest_nickname = {player_id(sitting): sitting.player for sitting in sittings}
    return [sitting._replace(player=latest_nickname[player_id(sitting)]) for sitting in sittings]


def _date_by_start_of_night(
    sittings: Sequence[ResultCells], end_column: int | None
) -> list[ResultCells]:
    """Give each sitting the date of its night's first one. A long gap starts a new night."""
    dated = []
    latest_start = None
    for sitting in sittings:
        time = _start_time(sitting)
        is_an_end = sitting.date.column == end_column
        longest_gap = _LONGEST_SITTING if is_an_end else _LONGEST_GAP_BETWEEN_STARTS
        if latest_start is None or time - latest_start > longest_gap:
            night_date = sitting.date
            latest_start = time
        elif not is_an_end:
            latest_start = time
        dated.append(sitting._replace(date=night_date))
    return dated


def _start_time(sitting: ResultCells) -> datetime:
    cell = sitting.date
    if timestamp := parse_utc_timestamp(cell.text):
        return timestamp
    try:
        return datetime.fromisoformat(cell.text.upper()).replace(tzinfo=UTC)
    except ValueError:
        raise Refusal(
            f"{cell}: “{cell.excerpt}” is not a time. Write it like 2026-03-06T20:30:00Z."
        ) from None
