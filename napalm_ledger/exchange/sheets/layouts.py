"""Finding the results in a sheet: a row per player, nights across, or players across."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from napalm_ledger.engine.refusal import Refusal

from . import headings
from .answers import Question
from .dates import looks_like_date
from .grid import Cell, Row, column_letters


class Found(NamedTuple):
    """The cells that give one player's result for one night."""

    night: str  # Tells apart the nights of one date.
    date: Cell
    player: Cell
    others: dict[str, Cell]  # By role; none is blank.


@dataclass
class Layout:
    name: str
    header: Row
    columns: Sequence[str] = ()  # Roles, for a row per player.
    found: list[Found] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def skip_column(self, heading: Cell) -> None:
        self.skipped.append(f"Column {column_letters(heading.column)} (“{heading.text[:40]}”)")


class WhichColumns(Question):
    def __init__(self, header: Row, columns: Sequence[str]) -> None:
        super().__init__(
            "columns",
            f"Which column is which, in row {header.number}? The ledger needs a date, a player, "
            "and either a net or a buy-in and a cash-out, each once.",
        )
        self.header, self.columns = header, columns


def find_layout(rows: list[Row], columns: Sequence[str]) -> Layout:
    dated = [cell for row in rows for cell in row.filled if looks_like_date(cell.text)]
    if not dated:
        raise Refusal("The sheet has no dates that can be read. Write them like 2026-03-06.")
    by_number = {row.number: at for at, row in enumerate(rows)}
    [(date_row, across)] = Counter(cell.row for cell in reversed(dated)).most_common(1)
    [(date_column, down)] = Counter(cell.column for cell in reversed(dated)).most_common(1)
    first = next(
        (
            by_number[cell.row]
            for cell in dated
            if cell.column == date_column and _amounts(rows[by_number[cell.row]])
        ),
        None,
    )
    named = next((at for at, row in enumerate(rows) if _is_complete(_roles(row))), None)
    if named is not None:
        return _row_per_player(rows, named, columns or _roles(rows[named]))
    if first is None or across > down:
        return _nights_across(rows, by_number[date_row])
    if columns or first == 0 or _has_a_column_of_names(rows[first - 1], rows[first], date_column):
        header = rows[max(first - 1, 0)]
        return _row_per_player(rows, first - 1, columns or _roles(header))
    return _players_across(rows, first - 1, date_column)


def _row_per_player(rows: list[Row], header_at: int, columns: Sequence[str]) -> Layout:
    header = rows[max(header_at, 0)]
    if not _is_complete(columns):
        raise WhichColumns(header, columns)
    layout = _layout_below("a row per player", rows, header_at)
    layout.columns = columns
    for heading in header.filled:
        if heading.column >= len(columns) or columns[heading.column] == "skip":
            layout.skip_column(heading)
    for row in rows[header_at + 1 :]:
        cells = {role: row.at(at) for at, role in enumerate(columns) if role != "skip"}
        date, player = cells.pop("date"), cells.pop("player")
        others = {role: cell for role, cell in cells.items() if not _is_blank(cell)}
        night = others["night"].text if "night" in others else ""
        is_subtotal = headings.is_summary(player.text) and not night
        if _is_aside(row, date) or is_subtotal or not others.keys() & {"net", "buy_in", "cash_out"}:
            layout.skipped.append(str(row))
        else:
            layout.found.append(Found(night, date, player, others))
    return layout


def _players_across(rows: list[Row], header_at: int, date_column: int) -> Layout:
    layout = _layout_below("players across", rows, header_at)
    header = layout.header
    asides = [cell for cell in header.filled if headings.is_no_player(cell.text)]
    for heading in asides:
        if heading.column != date_column:
            layout.skip_column(heading)
    ignored = {date_column, *(cell.column for cell in asides)}
    ignored |= set(range(date_column)) - {cell.column for cell in header.filled}
    for row in rows[header_at + 1 :]:
        date = row.at(date_column)
        cells = [cell for cell in row.filled if cell.column not in ignored and not _is_blank(cell)]
        if _is_aside(row, date) or not cells:
            layout.skipped.append(str(row))
        else:
            layout.found += [Found(str(date), date, header.at(c.column), {"net": c}) for c in cells]
    return layout


def _nights_across(rows: list[Row], header_at: int) -> Layout:
    layout = _layout_below("nights across", rows, header_at)
    header, body = layout.header, rows[header_at + 1 :]
    # A heading such as “Week 3” may be a night, so it is asked about rather than skipped.
    dates = {
        cell.column: cell
        for cell in header.filled
        if looks_like_date(cell.text)
        or (re.search(r"\d", cell.text) and cell.column and not _is_yearly_total(cell.text))
    }
    named = [cell.column for cell in header.filled if headings.role(cell.text) == "player"]
    worded = Counter(c.column for row in body for c in row.filled if not _is_amount(c.text))
    names = next(iter(named or [at for at, _ in worded.most_common() if at not in dates]), 0)
    for heading in header.filled:
        if heading.column not in dates and heading.column != names:
            layout.skip_column(heading)
    for row in body:
        player = row.at(names)
        cells = [cell for cell in row.filled if cell.column in dates and not _is_blank(cell)]
        if not cells or row.texts == header.texts or headings.is_summary(row.filled[0].text):
            layout.skipped.append(str(row))
        else:
            layout.found += [
                Found(str(c.column), dates[c.column], player, {"net": c}) for c in cells
            ]
    return layout


def _layout_below(name: str, rows: list[Row], header_at: int) -> Layout:
    titles = rows[: max(header_at, 0)]
    return Layout(name, rows[max(header_at, 0)], skipped=[str(row) for row in titles])


def _roles(header: Row) -> list[str]:
    roles = [headings.role(text) for text in header.texts]
    if "date" not in roles and "night" in roles:
        roles[roles.index("night")] = "date"
    return roles


def _is_complete(columns: Sequence[str]) -> bool:
    roles = [role for role in columns if role != "skip"]
    has_result = "net" in roles or {"buy_in", "cash_out"} <= set(roles)
    return len(set(roles)) == len(roles) and {"date", "player"} <= set(roles) and has_result


def _has_a_column_of_names(header: Row, first: Row, date_column: int) -> bool:
    return any(
        not re.search(r"\d", cell.text)
        and not _is_blank(cell)
        and (headings.role(heading) == "player" or not headings.is_no_player(heading))
        for cell in first.filled
        if cell.column != date_column
        for heading in [header.at(cell.column).text]
    )


def _is_aside(row: Row, date: Cell) -> bool:
    """A total, a remark or a repeated header. A row with figures and a bad date is none."""
    if looks_like_date(date.text):
        return False
    return not _amounts(row) or any(headings.is_summary(cell.text) for cell in row.filled)


def _is_yearly_total(heading: str) -> bool:
    return headings.is_summary(heading) or bool(re.fullmatch(r"(19|20)\d\d", heading))


def _amounts(row: Row) -> list[Cell]:
    return [cell for cell in row.filled if _is_amount(cell.text)]


def _is_amount(text: str) -> bool:
    shaped = re.fullmatch(r"\D{0,6}\d[\d.,'’\s]{0,30}\D{0,6}", text)
    return bool(shaped) and not looks_like_date(text)


def _is_blank(cell: Cell) -> bool:
    return cell.text.casefold() in ("", "-", "–", "—", "n/a", "na", "absent")
