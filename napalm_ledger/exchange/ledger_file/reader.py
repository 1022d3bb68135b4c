"""From a file's bytes to a portable ledger that is known to replay. It needs no database."""

from typing import Any

from napalm_ledger.books.models import Night
from napalm_ledger.books.models.journal import time_zones
from napalm_ledger.books.portable_ledger import PortableLedger, PortableNight
from napalm_ledger.books.progress import with_progress
from napalm_ledger.engine import limits
from napalm_ledger.engine.codec import Json
from napalm_ledger.engine.entries import Entry
from napalm_ledger.engine.play import replay, table_after
from napalm_ledger.engine.refusal import Refusal, RefusedEntry

from .. import size_limits
from . import FORMAT, extras, parts, shapes
from .entry_shapes import entry_shape
from .shapes import Names, a_list, an_object, anything, optional, place, required


def read_ledger_file(content: bytes) -> PortableLedger:
    data = parts.split(content, ["format", "players", "nights", "netted", "seasons"])
    if "format" not in data:
        raise Refusal(f"This is not a ledger file: it has no “format” of “{FORMAT}”.")
    if data["format"] != FORMAT:
        raise shapes.mismatch(data["format"], f"a format that this version reads ({FORMAT})")
    name = Names()
    with place("The file"):
        described = optional(data, "players", a_list(an_object)) or []
        players = [extras.read_player(player, name) for player in described]
        parts.require_distinct([p.name for p in players] + [p.uuid for p in players], "player")
        seasons = optional(data, "seasons", a_list(extras.read_season)) or []
        found = required(data, "nights", a_list(anything))
        netted = optional(data, "netted", lambda part: extras.read_owings(an_object(part), name))
    nights = [
        _night(number, parts.parsed(text, depth=2), name)
        for number, text in enumerate(with_progress(found, "Reading"), 1)
    ]
    return PortableLedger(nights, players, netted or [], seasons)


def _night(number: int, value: Any, name: Names) -> PortableNight:
    with place(f"Night {number}"):
        data = an_object(value)
        night = _details(data)
    where = f"Night {number} ({night.date}, {night.uuid})"
    with place(where):
        found = required(data, "entries", a_list(anything))
        size_limits.require_count(len(found), limits.ENTRIES_PER_NIGHT, "it", "entries")
        notes = optional(data, "transfer_notes", an_object) or {}
    an_entry = entry_shape(name, night.currency)
    entries: list[Entry] = []
    try:
        try:
            for at, entry in enumerate(found, 1):
                entries.append(extras.with_note(an_entry(entry), notes, str(at)))
        except Refusal as refusal:
            replay(entries)  # An earlier misfit is the first fault.
            raise RefusedEntry(len(entries), str(refusal)) from None
        table = table_after(replay(entries))
    except RefusedEntry as misfit:
        raise Refusal(f"{where}, entry {misfit.index + 1}: {misfit}") from None
    if table.results is not None and not table.closed:
        raise Refusal(f"{where}, entry 1: results must be followed by close.")

    with place(f"{where}, in “trail”"):
        trail = optional(data, "trail", an_object) or {}
        lines, changes = extras.read_trail(trail, entries, an_entry)
    with place(where):
        night.stars = extras.read_stars(data, lines)
        record = PortableNight(
            night, lines, changes, extras.read_owings(data, name, night.currency)
        )
        size_limits.require_count(len(record.names), limits.PLAYERS_PER_NIGHT, "it", "players")
        for owing in record.owings:
            if strangers := {owing.payer, owing.payee} - set(record.names):
                raise Refusal(f"{min(strangers)} is in its plan or payments, but never joined.")
    return record


def _details(data: Json) -> Night:
    currency = required(data, "currency", shapes.a_currency)
    night = Night(
        uuid=required(data, "id", shapes.a_uuid),
        date=required(data, "date", shapes.a_date),
        currency=currency,
        chip_value=required(data, "chip_value", shapes.an_amount(currency)),
        round_to=optional(data, "round_to", shapes.an_amount(currency)) or 0,
        time_zone=optional(data, "time_zone", shapes.a_word) or "UTC",
        title=optional(data, "title", shapes.text(limits.TITLE_LENGTH)) or "",
        note=optional(data, "note", shapes.text(limits.NOTE_LENGTH)) or "",
        binned=optional(data, "binned", shapes.a_flag) or False,
        pots_given_up=optional(data, "pots_given_up", a_list(shapes.a_count)) or [],
    )
    if not 0 <= night.chip_value <= limits.CHIP_VALUE:
        raise shapes.mismatch(data["chip_value"], "a chip value: it is below zero or too large")
    if night.round_to < 0:
        raise shapes.mismatch(data["round_to"], "a step to round to: it is below zero")
    if night.time_zone not in time_zones():
        raise shapes.mismatch(night.time_zone, "a time zone, such as Europe/Berlin")
    return night
