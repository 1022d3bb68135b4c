"""Which way round a sheet is."""

from collections import Counter

from napalm_ledger.engine.refusal import Refusal

from .. import headings
from ..dates import is_a_serial, looks_like_date
from ..figures import figure, is_absent, is_meant_as_a_figure
from ..grid import Line
from . import by_rows, matrix, services
from .layout import BY_ROWS, NIGHTS_ACROSS, PLAYERS_ACROSS, Layout


def find(layout: Layout) -> None:
    rows, answers = layout.rows, layout.answers
    if not (answers.columns or answers.layout) and services.recognise(layout):
        return
    cells = [cell for row in rows for cell in row.cells.values()]
    dated = [cell for cell in cells if looks_like_date(cell.text)]
    dated = dated or [cell for cell in cells if is_a_serial(cell.text)]
    if not dated:
        raise Refusal("The sheet has no dates that can be read. Write them like 2026-03-06.")
    [(date_row, across)] = Counter(cell.row for cell in reversed(dated)).most_common(1)
    [(date_column, down)] = Counter(cell.column for cell in reversed(dated)).most_common(1)
    with_dates = {cell.row for cell in dated if cell.column == date_column}
    results = (row for row in rows if row.number in with_dates and _has_figures(row, date_column))
    first = next(results, None)
    named = next((row for row in rows if by_rows.is_complete(by_rows.roles_in(row))), None)

    kind = PLAYERS_ACROSS
    if named or (first and across <= down and (answers.columns or first == rows[0])):
        kind = BY_ROWS
    elif first is None or across > down:
        kind = NIGHTS_ACROSS
    above = [row for row in rows if row.number < (first or rows[-1]).number]
    if kind == PLAYERS_ACROSS and _repeats_its_dates(layout, above[-1], date_column):
        kind = BY_ROWS
    layout.kind = answers.layout or kind
    if layout.kind == BY_ROWS:
        by_rows.read(
            layout, layout.marked(rows, "headings") or named or next(reversed(above), None)
        )
    elif layout.kind == PLAYERS_ACROSS:
        matrix.read(layout, above[::-1] or rows, date_column)
    else:
        undated = [line for line in layout.columns if not looks_like_date(line.at(date_row).text)]
        matrix.read(layout, undated or layout.columns, date_row)


def _has_figures(row: Line, date_column: int) -> bool:
    others = (cell.text for at, cell in row.cells.items() if at != date_column)
    return any(figure(text) is not None and not is_a_serial(text) for text in others)


def _repeats_its_dates(layout: Layout, header: Line, date_column: int) -> bool:
    """With a row per player, a night has several, and each names someone."""
    body = [row for row in layout.rows if row.number > header.number][:200]
    played = [row for row in body if _has_figures(row, date_column)]
    sums = [sum(figure(c.text) or 0 for c in row.cells.values()) for row in played]
    dates = {row.at(date_column).text for row in played} - {""}
    names = (
        cell
        for at, cell in played[0].cells.items()
        if at != date_column and not (is_meant_as_a_figure(cell.text) or is_absent(cell.text))
        if headings.role(heading := header.at(at).text) == "player"
        or not headings.is_no_player(heading)
    )
    return len(dates) < len(played) and 2 * sums.count(0) <= len(sums) and any(names)
