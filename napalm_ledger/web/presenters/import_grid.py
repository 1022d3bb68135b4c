"""The host's own grid, with what each row and column is taken for."""

from typing import NamedTuple

from napalm_ledger.exchange.sheets.grid import Line, column_letters
from napalm_ledger.exchange.sheets.headings import ROLES
from napalm_ledger.exchange.sheets.layouts.layout import BY_ROWS, PLAYERS_ACROSS, Layout

SHOWN = 40
_A_NIGHT_S_WAY = {"night": "Night", "headings": "Names", "skip": "Skip"}
_A_PLAYER_S_WAY = {
    "player": "Player",
    "date": "Date",
    "title": "Title",
    "currency": "Currency",
    "skip": "Skip",
}
_A_RESULT_S_WAY = {"result": "Result", "headings": "Headings", "skip": "Skip"}


class Mark(NamedTuple):
    field: str
    label: str
    role: str
    choices: dict[str, str]
    is_chosen: bool  # Only the host's own choices are sent back, so the rest can follow from them.


class Grid(NamedTuple):
    layout: Layout
    columns: list[Mark]
    rows: list[tuple[Mark, list[tuple[str, bool]]]]  # Each cell's text, and whether it is skipped.
    out_of_sight: dict[str, str]
    is_partial: bool


def grid(layout: Layout, number: int, top: int, left: int) -> Grid:
    rows = [row for row in layout.rows if row.number >= top][:SHOWN]
    columns = [column for column in layout.columns if column.number >= left - 1][:SHOWN]
    for_rows, for_columns = {
        BY_ROWS: (_A_RESULT_S_WAY, ROLES),
        PLAYERS_ACROSS: (_A_NIGHT_S_WAY, _A_PLAYER_S_WAY),
    }.get(layout.kind, (_A_PLAYER_S_WAY, _A_NIGHT_S_WAY))

    def mark(line: Line) -> Mark:
        label = str(line.number) if line.is_row else column_letters(line.number)
        choices, is_chosen = (
            for_rows if line.is_row else for_columns,
            f"{number}-{line.key}" in layout.answers.marks,
        )
        return Mark(f"mark-{number}-{line.key}", label, layout.role(line), choices, is_chosen)

    def cells(row: Line) -> list[tuple[str, bool]]:
        return [
            (row.at(c.number).text[:40], "skip" in (layout.role(row), layout.role(c)))
            for c in columns
        ]

    shown = {f"{number}-{line.key}" for line in (*rows, *columns)}
    chosen = {
        key: role for key, role in layout.answers.marks.items() if key.startswith(f"{number}-")
    }
    return Grid(
        layout,
        list(map(mark, columns)),
        [(mark(row), cells(row)) for row in rows],
        {f"mark-{key}": role for key, role in chosen.items() if key not in shown},
        len(shown) < len(layout.rows) + len(layout.columns),
    )
