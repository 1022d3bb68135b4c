"""Storing a whole night's journal at once.

Ten years hold a quarter of a million lines and changes. `bulk_create` takes longer to prepare
them than all the rest of an import takes, and the table cannot save meanwhile.
"""

import json
from collections.abc import Sequence
from uuid import uuid4

from django.db import connection
from django.db.models import Model

from napalm_ledger.engine import codec

from ..journal import undo_stack
from ..models import Change, JournalLine
from ..portable_ledger import PortableNight

Row = dict[str, str | int | None]  # By column, with each value as SQLite takes it.


def store_journal(portable: PortableNight, attendance_ids: dict[str, str]) -> None:
    """Insert the lines and changes of a night that is saved, and has none yet."""
    _insert(JournalLine, _line_rows(portable, attendance_ids))
    _insert(Change, _change_rows(portable))


def _line_rows(portable: PortableNight, attendance_ids: dict[str, str]) -> list[Row]:
    return [
        {
            "night_id": portable.night.pk,
            "number": line.number,
            "position": line.number,
            "entry": json.dumps(codec.encode_entry(line.entry, attendance_ids.__getitem__)),
            "in_force": line.in_force,
        }
        for line in portable.lines
    ]


def _change_rows(portable: PortableNight) -> list[Row]:
    """A row for each change, with the undo and redo stacks rebuilt as they stood after it."""
    links = undo_stack.Links()
    links_by_version = {links.version: links}
    rows: list[Row] = []
    for change in portable.changes:
        links = undo_stack.links_after(links, change.kind, links_by_version.__getitem__)
        links_by_version[links.version] = links
        rows.append(
            {
                "night_id": portable.night.pk,
                "key": uuid4().hex,
                "kind": str(change.kind),
                "at": connection.ops.adapt_datetimefield_value(change.at),
                "added": json.dumps(change.added),
                "voided": json.dumps(change.voided),
                **links._asdict(),
            }
        )
    return rows


def _insert(model: type[Model], rows: Sequence[Row]) -> None:
    """Insert rows that all have the same columns, in the same order."""
    if not rows:
        return
    columns = [connection.ops.quote_name(column) for column in rows[0]]
    placeholders = ", ".join(["%s"] * len(columns))
    statement = f"INSERT INTO {model._meta.db_table} ({', '.join(columns)}) VALUES ({placeholders})"
    with connection.cursor() as cursor:
        cursor.executemany(statement, [tuple(row.values()) for row in rows])
