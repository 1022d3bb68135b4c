"""Storing a whole night's journal at once.

Ten years hold a quarter of a million lines and changes. `bulk_create` takes longer to prepare
them than all the rest of an import takes, and the table cannot save meanwhile.
"""

import json
from collections.abc import Sequence
from typing import Any
from uuid import uuid4

from django.db import connection
from django.db.models import Model

from napalm_ledger.engine import codec

from ..journal import undo_stack
from ..models import Change, JournalLine
from ..portable_ledger import PortableNight


def store_journal(portable: PortableNight, refs: dict[str, str]) -> None:
    lines = [
        {
            "night_id": portable.night.pk,
            "number": line.number,
            "position": line.number,
            "entry": json.dumps(codec.encode_entry(line.entry, refs.__getitem__)),
            "in_force": line.in_force,
        }
        for line in portable.lines
    ]
    links, changes = [undo_stack.Links()], []
    for change in portable.changes:
        links.append(undo_stack.after(links[-1], change.kind, links.__getitem__))
        changes.append(
            {
                "night_id": portable.night.pk,
                "key": uuid4().hex,
                "kind": str(change.kind),
                "at": connection.ops.adapt_datetimefield_value(change.at),
                "added": json.dumps(change.added),
                "voided": json.dumps(change.voided),
                **links[-1]._asdict(),
            }
        )
    _insert(JournalLine, lines)
    _insert(Change, changes)


def _insert(model: type[Model], rows: Sequence[dict[str, Any]]) -> None:
    if not rows:
        return
    columns = ", ".join(map(connection.ops.quote_name, rows[0]))
    slots = ", ".join(["%s"] * len(rows[0]))
    with connection.cursor() as cursor:
        cursor.executemany(
            f"INSERT INTO {model._meta.db_table} ({columns}) VALUES ({slots})",
            [tuple(row.values()) for row in rows],
        )
