"""Nights one way and players the other. A `line` is a night's way, and a `place` a player's."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations

from napalm_ledger.engine.names import folded

from .. import headings
from ..dates import serves_as_a_date
from ..figures import figure, is_absent, is_meant_as_a_figure
from ..grid import Cell, Line
from .layout import PLAYERS_ACROSS, Found, Layout

_MOST_SUSPECTS, _SAMPLE = 8, 60
# How many nights must be mended by it: to overrule a doubtful heading, and to drop a plain name.
_DOUBT, _DROPPING = 0.1, 1.5


def read(layout: Layout, headers: list[Line], date_at: int, known: Mapping[int, str] = {}) -> None:
    """`headers` are the lines that might name the players, the likeliest first."""
    by_rows = layout.kind == PLAYERS_ACROSS
    lines, crossing = (layout.rows, layout.columns) if by_rows else (layout.columns, layout.rows)
    date_at = marked.number if (marked := layout.marked(crossing, "date")) else date_at
    header = layout.marked(lines, "headings") or max(headers, key=lambda h: _naming(h, date_at))
    layout.header, layout.roles[header.key] = header, "headings"
    body = [ln for ln in lines if ln.number > header.number or (not by_rows and ln != header)]
    dated = [line for line in body if _is_dated(line.at(date_at).text)]
    wanted = [line for line in dated if not layout.is_unwanted(line, header)]

    places = [ln.number for ln in crossing if ln.number != date_at and ln.number not in known]
    players = _players(layout, header, wanted, [p for p in places if by_rows or p > date_at])
    roles = {}
    for line in crossing:
        place = line.number
        role = headings.role(header.at(place).text)
        role = "player" if place in players else role if role in ("currency", "title") else "skip"
        roles[place] = layout.decide(
            line.key, "date" if place == date_at else known.get(place, role)
        )
    players = {place for place, role in roles.items() if role == "player"}
    details = {role: place for place, role in roles.items() if role in ("currency", "title")}
    sums = Counter[int]()
    for line in dated:
        sums.update({place: figure(cell.text) or 0 for place, cell in line.cells.items()})

    for line in body:
        date = line.at(date_at)
        cells = {p: c for p, c in line.cells.items() if p in players and not is_absent(c.text)}
        is_night = cells and (_is_dated(date.text) or _is_misdated(line, date.text, cells, sums))
        is_wanted = is_night and not layout.is_unwanted(line, header)
        if layout.decide(line.key, "night" if is_wanted else "skip") == "night":
            others = {role: line.cells[at] for role, at in details.items() if at in line.cells}
            layout.found += [
                Found(line.key, date, header.at(place), others | {"net": cell})
                for place, cell in cells.items()
            ]
        elif headings.is_total(date.text):
            layout.totals += [(header.at(place), cell) for place, cell in cells.items()]


def _naming(line: Line, date_at: int) -> tuple[bool, int]:
    words = {cell.text for cell in line.cells.values() if figure(cell.text) is None}
    is_headed = headings.role(line.at(date_at).text) in ("date", "player")
    return is_headed and len(words) > 2, len(words - {line.at(date_at).text})


def _is_dated(text: str) -> bool:
    return serves_as_a_date(text) and not headings.is_summary(text)


def _is_misdated(
    line: Line, label: str, cells: Mapping[int, Cell], sums: Mapping[int, int]
) -> bool:
    """Figures beside no date are a night whose date must be mended, unless they are a summary."""
    figures = {place: figure(cell.text) for place, cell in cells.items()}
    labels = [cell.text for place, cell in line.cells.items() if place not in cells]
    if any(headings.is_summary(text) or headings.is_doubtful(text) for text in labels):
        return False
    if not any(figures.values()) or all(sums.get(p) == size for p, size in figures.items()):
        return False
    is_balanced = sum(size or 0 for size in figures.values()) == 0
    is_numbered = re.search(r"\d", label) and not re.fullmatch(r"(19|20)\d\d", label)
    return bool(is_numbered) or (line.is_row and (is_balanced or not label))


def _players(layout: Layout, header: Line, nights: Sequence[Line], places: list[int]) -> set[int]:
    """Headings and contents say who might be one. Then nights should sum to zero."""
    sizes = [
        {at: figure(cell.text) for at, cell in night.cells.items() if not is_absent(cell.text)}
        for night in nights[:_SAMPLE]
    ]
    likely, costs = set(), {}
    for place in places:
        name = header.at(place).text
        if headings.is_no_player(name) or folded(name) in layout.unwanted:
            continue
        texts = [text for night in nights if not is_absent(text := night.at(place).text)]
        if texts and not any(map(is_meant_as_a_figure, texts)):
            continue
        never_loses = all((figure(text) or 0) >= 0 for text in texts)
        if headings.is_doubtful(name):
            costs[place] = _DOUBT
            is_a_statistic = " " not in name and (never_loses or _repeats_another(place, sizes))
            if is_a_statistic or not any(map(figure, texts)):
                continue
        elif never_loses and texts[1:]:
            costs[place] = _DROPPING
        likely.add(place)

    def fit(changed: tuple[int, ...]) -> tuple[float, int]:
        players = likely.symmetric_difference(changed)
        theirs = ([size for place, size in night.items() if place in players] for night in sizes)
        balanced = sum(
            any(night) and None not in night and not sum(filter(None, night)) for night in theirs
        )
        return balanced - sum(costs[place] for place in changed), len(players)

    suspects = sorted(costs, key=lambda place: -sum(place in night for night in sizes))[
        :_MOST_SUSPECTS
    ]
    changes = (some for size in range(len(suspects) + 1) for some in combinations(suspects, size))
    return likely.symmetric_difference(max(changes, key=fit))


def _repeats_another(place: int, nights: Sequence[Mapping[int, int | None]]) -> bool:
    """As the worst result of each night does."""
    return all([*night.values()].count(night[place]) > 1 for night in nights if place in night)
