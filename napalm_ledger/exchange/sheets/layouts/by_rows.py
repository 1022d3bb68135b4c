"""A row to each player's result."""

from collections.abc import Sequence

from napalm_ledger.engine.names import folded

from .. import headings
from ..answers import Question
from ..dates import serves_as_a_date
from ..figures import figure, is_absent
from ..grid import Line
from .layout import Found, Layout

_MONEY = {"net", "buy_in", "cash_out"}


def roles_in(header: Line) -> list[str]:
    roles = [headings.role(header.at(at).text) for at in range(max(header.cells) + 1)]
    if "date" not in roles and "night" in roles:
        roles[roles.index("night")] = "date"
    return roles


def is_complete(columns: Sequence[str]) -> bool:
    roles = [role for role in columns if role not in ("skip", "rebuys")]
    has_result = "net" in roles or {"buy_in", "cash_out"} <= set(roles)
    return len(set(roles)) == len(roles) and {"date", "player"} <= set(roles) and has_result


def read(layout: Layout, header: Line | None, known: Sequence[str] = ()) -> None:
    layout.header = header or layout.rows[0]
    guessed = dict(enumerate(known or layout.answers.columns or roles_in(layout.header)))
    for at, cell in layout.header.cells.items():
        if layout.unwanted & {folded(cell.text)}:
            guessed[at] = "skip"
    width = max(layout.columns[-1].number + 1, len(guessed))
    roles = [layout.decide(f"c{at}", guessed.get(at, "skip")) for at in range(width)]
    if header:
        layout.roles[header.key] = "headings"
    body = [row for row in layout.rows if not header or row.number > header.number]
    if not is_complete(roles):
        layout.roles |= {row.key: layout.marks.get(row.key, "result") for row in body}
        raise Question(
            "columns",
            f"Which column is which, in row {layout.header.number}? The ledger needs a date, a "
            "player, and either a net or a buy-in and a cash-out, each once.",
        )
    used = {at: role for at, role in enumerate(roles) if role != "skip"}
    for_fun, above = _for_fun(layout.header, body, roles), None
    for row in body:
        cells = {role: row.at(at) for at, role in used.items() if role != "rebuys"}
        date, player = cells.pop("date"), cells.pop("player")
        others = {role: cell for role, cell in cells.items() if not is_absent(cell.text)}
        night = others["night"].text if "night" in others else ""
        is_result = others.keys() & _MONEY and not _is_aside(row, date.text, player.text, night)
        is_wanted = night not in for_fun and not layout.is_unwanted(row, layout.header)
        layout.for_fun += night in for_fun
        if not date.text and above:  # A date stands for the rows below it.
            date, night = above[0], night or above[1]
        elif serves_as_a_date(date.text) or is_result:
            above = date, night
        if layout.decide(row.key, "result" if is_result and is_wanted else "skip") == "result":
            rebuys = (row.at(at) for at, role in used.items() if role == "rebuys")
            filled = tuple(cell for cell in rebuys if not is_absent(cell.text))
            layout.found.append(Found(night, date, player, others, filled))


def _is_aside(row: Line, date: str, player: str, night: str) -> bool:
    """A total, a remark or a repeated header. A row with figures and a bad date is none."""
    if serves_as_a_date(date):
        return headings.is_summary(player) and not night
    texts = [cell.text for cell in row.cells.values()]
    has_figures = any(figure(text) is not None for text in texts)
    return not has_figures or not (date or player) or any(map(headings.is_summary, texts))


def _for_fun(header: Line, body: list[Line], roles: list[str]) -> set[str]:
    """In our own export, the nights where chips were won that were worth nothing."""
    chips = next((at for at, cell in header.cells.items() if cell.text == "chips"), None)
    if chips is None or not {"net", "night"} <= set(roles):
        return set()
    net, night = roles.index("net"), roles.index("night")
    worthless = (
        row for row in body if figure(row.at(chips).text) and figure(row.at(net).text) == 0
    )
    return {row.at(night).text for row in worthless} - {""}
