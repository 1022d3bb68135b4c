"""From a portable ledger to a file. The same ledger always gives the same bytes."""

import json
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from napalm_ledger.books.models import Player
from napalm_ledger.books.portable_ledger import PortableLedger, PortableNight, PortableOwing
from napalm_ledger.engine import codec, money
from napalm_ledger.engine.codec import Json
from napalm_ledger.engine.entries import Entry, Results, SharedCost, Transfer

from . import FORMAT


def write_ledger_file(ledger: PortableLedger) -> str:
    data = {"format": FORMAT, "nights": [_night(record) for record in ledger.nights]}
    data |= _filled(players=[_player(p) for p in ledger.players], netted=_owings(ledger.netted))
    data |= _filled(
        seasons=[
            {"id": season.uuid, "name": season.name, "first": season.first, "last": season.last}
            for season in ledger.seasons
        ]
    )
    data |= _filled(left_out=[unreadable.night.uuid for unreadable in ledger.left_out])
    return _laid_out(data) + "\n"


def _night(record: PortableNight) -> Json:
    night = record.night
    voided = [
        _filled(line=number, entry=entry_data(entry, night.currency), note=_note(entry))
        for number, entry, in_force in record.lines
        if not in_force
    ]
    changes = [_filled(**change._asdict()) for change in record.changes]
    return {
        "id": night.uuid,
        "date": night.date,
        "currency": night.currency,
        "chip_value": money.format_plain(night.chip_value, night.currency),
        "time_zone": night.time_zone,
        **_filled(title=night.title, note=night.note, binned=night.binned),
        **_filled(round_to=night.round_to and money.format_plain(night.round_to, night.currency)),
        **_filled(pots_given_up=night.pots_given_up),
        "entries": [entry_data(entry, night.currency) for entry in record.entries],
        **_filled(
            transfer_notes={str(n): _note(e) for n, e in enumerate(record.entries, 1) if _note(e)},
            stars=_stars(record),
            trail=_filled(voided=voided, changes=changes),
        ),
        **_owings(record.owings),
    }


def _stars(record: PortableNight) -> list[Json]:
    stars, count = [], 0
    for number, _, in_force in record.lines:
        count += in_force
        if str(number) in record.night.stars:
            place = {"entry": count} if in_force else {"line": number}
            stars.append(place | _filled(caption=record.night.stars[str(number)]))
    return stars


def entry_data(entry: Entry, currency: str) -> Json:
    data = codec.encode_entry(entry)
    data.pop("note", None)  # Not a field of an entry in this format: it is written beside it.
    if isinstance(entry, Results):
        data["amounts"] = {
            name: money.format_plain(n, currency) for name, n in entry.amounts.items()
        }
        if entry.unaccounted:
            data["unaccounted"] = money.format_plain(entry.unaccounted, currency)
    if isinstance(entry, SharedCost):
        data["amount"] = money.format_plain(entry.amount, currency)
    return data


def _note(entry: Entry) -> str:
    return entry.note if isinstance(entry, Transfer) else ""


def _player(player: Player) -> Json:
    details = _filled(
        emoji=player.emoji, archived=player.archived, pay_by=player.pay_by, handle=player.handle
    )
    return {"id": player.uuid, "name": player.name, "colour": player.colour} | details


def _owings(owings: Sequence[PortableOwing]) -> Json:
    return _filled(
        plan=[_owing(owing) for owing in owings if not owing.kind],
        payments=[_owing(owing) for owing in owings if owing.kind],
    )


def _owing(owing: PortableOwing) -> Json:
    return {"id": owing.uuid, "from": owing.payer, "to": owing.payee} | _filled(
        amount=money.format_plain(owing.amount, owing.currency),
        currency=owing.currency,
        netting=owing.netting,
        kind=owing.kind,
        line=owing.debt,
        at=owing.made_at,
        taken_back_at=owing.taken_back_at,
        batch=owing.batch,
    )


def _filled(**fields: Any) -> Json:
    return {key: value for key, value in fields.items() if value}


_one_line = json.JSONEncoder(
    ensure_ascii=False,
    default=lambda value: value.isoformat() if isinstance(value, datetime) else str(value),
).encode


def _laid_out(value: Any, indent: str = "") -> str:
    """One entry, change or payment to a line, so that the file can be read and compared."""
    inner = indent + " "
    if isinstance(value, list) and value and isinstance(value[0], dict):
        items = [_laid_out(item, inner) if "entries" in item else _one_line(item) for item in value]
        opening, closing = "[]"
    elif isinstance(value, dict):
        items = [f"{_one_line(key)}: {_laid_out(item, inner)}" for key, item in value.items()]
        opening, closing = "{}"
    else:
        return _one_line(value)
    return f"{opening}\n{inner}" + f",\n{inner}".join(items) + f"\n{indent}{closing}"
