"""Repairing a night that cannot be read, for `verify --rebuild`."""

from napalm_ledger.engine import codec
from napalm_ledger.engine.entries import Entry

from ..journal.book import UnreadableNight, names_by_attendance_id, read_book
from ..models import Night


def repair_entries_of_merged_player(night: Night) -> None:
    """Repair a night whose entries name an attendance that no longer exists.

    Version 1.0.0 could store such an entry while its player was being merged away. Whoever they
    were merged into has an arrival here that was taken back. If just one such player fits the
    play, the entries are given to them.
    """
    names = names_by_attendance_id(night)
    entries = _entries_by_line_number(night)
    unknown_ids = set(codec.players_in(entries.values())) - set(names)
    if len(unknown_ids) != 1:
        return
    lost_id = unknown_ids.pop()

    undone_joins = night.lines.filter(type="join", in_force=False).values_list("entry", flat=True)
    candidate_ids = {entry["player"] for entry in undone_joins} & set(names)
    fitting_ids = [pk for pk in candidate_ids if _replays(night, names | {lost_id: names[pk]})]
    if len(fitting_ids) != 1:
        return

    def repaired(attendance_id: str) -> str:
        return fitting_ids[0] if attendance_id == lost_id else attendance_id

    for number, entry in entries.items():
        if lost_id in codec.players_in([entry]):
            night.lines.filter(number=number).update(entry=codec.encode_entry(entry, repaired))


def _entries_by_line_number(night: Night) -> dict[int, Entry]:
    """Decode a night's entries with attendance ids for names. A damaged night gives none."""
    rows = night.lines.values_list("number", "entry")
    try:
        return {number: codec.decode_entry(stored) for number, stored in rows}
    except (AttributeError, KeyError, TypeError, ValueError):
        return {}


def _replays(night: Night, names: dict[str, str]) -> bool:
    try:
        read_book(night, None, names)
    except UnreadableNight:
        return False
    return True
