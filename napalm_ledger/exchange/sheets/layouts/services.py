"""The exports of Splitwise and Poker Now, as presets on the usual layouts."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta

from napalm_ledger.engine.refusal import Refusal

from ..date_spellings import parse_utc_timestamp
from ..grid import Axis
from ..roles import LayoutKind, Role
from . import matrix, row_per_player
from .layout import Layout, ResultCells, Service

_ROWS_SEARCHED_FOR_HEADER = 10
_SPLITWISE_ROLES = {
    "date": Role.DATE,
    "description": Role.TITLE,
    "category": Role.SKIP,
    "cost": Role.SKIP,
    "currency": Role.CURRENCY,
}
_POKER_NOW_ROLES = {
    "player_nickname": Role.PLAYER,
    "player_id": Role.SKIP,
    "session_start_at": Role.DATE,
    "net": Role.NET,
}
_LONGEST_GAP_WITHIN_NIGHT = timedelta(hours=12)


def read_if_export(layout: Layout) -> bool:
    """If the tab has a known service's headings, fill in its layout and return True."""
    for row in layout.rows[:_ROWS_SEARCHED_FOR_HEADER]:
        column_by_heading = {cell.text.casefold(): column for column, cell in row.cells.items()}
        if all(heading in column_by_heading for heading in _SPLITWISE_ROLES):
            _read_splitwise(layout, row, column_by_heading)
            return True
        if all(heading in column_by_heading for heading in _POKER_NOW_ROLES):
            _read_poker_now(layout, row, id_column=column_by_heading["player_id"])
            return True
    return False


def _read_splitwise(layout: Layout, header: Axis, column_by_heading: Mapping[str, int]) -> None:
    """Read each expense as a night. Its row holds what each member paid, less their share."""
    layout.service = Service.SPLITWISE
    layout.kind = LayoutKind.PLAYERS_ACROSS
    for row in layout.rows:
        category = row.cell(column_by_heading["category"]).text.casefold()
        description = row.cell(column_by_heading["description"]).text.casefold()
        if category == "payment" or description == "total balance":
            layout.fixed_roles.setdefault(row.id, Role.SKIP)  # The host's own choice stands.
    preset_roles = {column_by_heading[heading]: role for heading, role in _SPLITWISE_ROLES.items()}
    matrix.find_results(layout, [header], column_by_heading["date"], preset_roles)


def _read_poker_now(layout: Layout, header: Axis, id_column: int) -> None:
    """Read a row as one sitting of one player, who may have several in a night."""
    layout.service = Service.POKER_NOW
    layout.kind = LayoutKind.ROW_PER_PLAYER
    width = max(header.cells) + 1
    preset_roles = [
        _POKER_NOW_ROLES.get(header.cell(column).text.casefold(), Role.SKIP)
        for column in range(width)
    ]
    row_per_player.find_results(layout, header, preset_roles)

    id_by_row = {row.number: row.cell(id_column).text for row in layout.rows}
    sittings = sorted(layout.results, key=_start_time)
    sittings = _use_latest_nicknames(sittings, id_by_row)
    layout.results = _date_by_start_of_night(sittings)


def _use_latest_nicknames(
    sittings: Sequence[ResultCells], id_by_row: Mapping[int, str]
) -> list[ResultCells]:
    """Give all the sittings of one player's id the nickname from the last of them."""

    def player_id(sitting: ResultCells) -> str:
        return id_by_row[sitting.player.row] or sitting.player.text

    latest_nickname = {player_id(sitting): sitting.player for sitting in sittings}
    return [sitting._replace(player=latest_nickname[player_id(sitting)]) for sitting in sittings]


def _date_by_start_of_night(sittings: Sequence[ResultCells]) -> list[ResultCells]:
    """Give each sitting the date of its night's first one. A long gap starts a new night."""
    dated = []
    previous_start = None
    for sitting in sittings:
        start = _start_time(sitting)
        if previous_start is None or start - previous_start > _LONGEST_GAP_WITHIN_NIGHT:
            night_date = sitting.date
        dated.append(sitting._replace(date=night_date))
        previous_start = start
    return dated


def _start_time(sitting: ResultCells) -> datetime:
    cell = sitting.date
    if timestamp := parse_utc_timestamp(cell.text):
        return timestamp
    try:
        return datetime.fromisoformat(cell.text.upper()).replace(tzinfo=UTC)
    except ValueError:
        raise Refusal(
            f"{cell}: “{cell.excerpt}” is not a time, such as 2026-03-06T20:30:00Z."
        ) from None
