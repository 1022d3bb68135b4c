"""The exports of Splitwise and Poker Now, as presets on the usual layouts."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from napalm_ledger.engine.refusal import Refusal

from ..dates import utc_moment
from ..grid import Line
from . import by_rows, matrix
from .layout import BY_ROWS, Found, Layout

SPLITWISE, POKER_NOW = "Splitwise", "Poker Now"
_SPLITWISE_ROLES = {
    "date": "date",
    "description": "title",
    "category": "skip",
    "cost": "skip",
    "currency": "currency",
}
_POKER_NOW_ROLES = {"player_nickname": "player", "session_start_at": "date", "net": "net"}
_BETWEEN_NIGHTS = timedelta(hours=12)


def recognise(layout: Layout) -> bool:
    for row in layout.rows[:10]:
        places = {cell.text.casefold(): at for at, cell in row.cells.items()}
        if places.keys() >= _SPLITWISE_ROLES.keys():
            _splitwise(layout, row, places)
        elif places.keys() >= {*_POKER_NOW_ROLES, "player_id"}:
            _poker_now(layout, row, places)
        else:
            continue
        return True
    return False


def _splitwise(layout: Layout, header: Line, places: dict[str, int]) -> None:
    """Each row holds what each member paid, less their share."""
    no_nights = {
        row.key: "skip"
        for row in layout.rows
        if row.at(places["category"]).text.casefold() == "payment"
        or row.at(places["description"]).text.casefold() == "total balance"
    }
    layout.service, layout.marks = SPLITWISE, no_nights | dict(layout.marks)
    known = {places[name]: role for name, role in _SPLITWISE_ROLES.items()}
    matrix.read(layout, [header], places["date"], known)


def _poker_now(layout: Layout, header: Line, places: dict[str, int]) -> None:
    """A row is one sitting. Sittings make a night, and an id a player, whatever its nicknames."""
    layout.service, layout.kind = POKER_NOW, BY_ROWS
    roles = [
        _POKER_NOW_ROLES.get(header.at(at).text.casefold(), "skip")
        for at in range(max(header.cells) + 1)
    ]
    by_rows.read(layout, header, roles)
    ids = {row.number: row.at(places["player_id"]).text for row in layout.rows}

    def start(found: Found) -> datetime:
        text = found.date.text
        with suppress(ValueError):
            return utc_moment(text) or datetime.fromisoformat(text.upper()).replace(tzinfo=UTC)
        raise Refusal(f"{found.date}: “{text[:30]}” is not a time, such as 2026-03-06T20:30:00Z.")

    sittings = sorted(layout.found, key=start)
    latest_name = {ids[found.player.row] or found.player.text: found.player for found in sittings}
    layout.found = []
    for at, found in enumerate(sittings):
        if not at or start(found) - start(sittings[at - 1]) > _BETWEEN_NIGHTS:
            first = found.date
        name = latest_name[ids[found.player.row] or found.player.text]
        layout.found.append(found._replace(date=first, player=name))
