"""Storing many rows at once.

Ten years hold a quarter of a million lines, changes and totals. `bulk_create` takes longer
to prepare them than all the rest of an import takes.
"""

import json
from collections.abc import Sequence
from typing import Any

from django.db import connection
from django.db.models import Model

from napalm_ledger.engine import codec

from . import trail
from .models import Change, JournalLine
from .records import NightRecord


def store_journal(record: NightRecord, refs: dict[str, str]) -> None:
    night = record.night.pk
    distinct = {id(line.entry): line.entry for line in record.lines}
    texts = {key: json.dumps(codec.encode(e, refs.__getitem__)) for key, e in distinct.items()}
    lines = [(night, n, n, texts[id(entry)], in_force) for n, entry, in_force in record.lines]
    insert(JournalLine, ["night_id", "number", "position", "entry", "in_force"], lines)

    links, changes, stored_time = [trail.Links()], [], connection.ops.adapt_datetimefield_value
    for kind, at, added, voided in record.changes:
        links.append(trail.after(links[-1], kind, links.__getitem__))
        touched = str(added), str(voided)  # A list of numbers prints as JSON.
        key = f"{len(links):032x}"  # Nobody will send these again: it need only be unique.
        changes.append((night, key, str(kind), stored_time(at), *touched, *links[-1]))
    columns = ["night_id", "key", "kind", "at", "added", "voided", *trail.Links._fields]
    insert(Change, columns, changes)


def insert(model: type[Model], columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
    names, slots = (
        ", ".join(map(connection.ops.quote_name, columns)),
        ", ".join(["%s"] * len(columns)),
    )
    with connection.cursor() as cursor:
        cursor.executemany(f"INSERT INTO {model._meta.db_table} ({names}) VALUES ({slots})", rows)
