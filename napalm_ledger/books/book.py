"""A night read from the journal and replayed."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db import connection

from napalm_ledger.engine import codec
from napalm_ledger.engine.entries import Entry, StartGame
from napalm_ledger.engine.play import replay, table_after
from napalm_ledger.engine.table import Step, Table

from .models import Attendance, Change, Night, Player

# Every tap runs these, and the ORM takes longer to write them than SQLite does to answer.
_NIGHT = "SELECT * FROM books_night WHERE uuid = %s"
_LATEST = "SELECT * FROM books_change WHERE night_id = %s ORDER BY version DESC LIMIT 1"
_LINES = (
    "SELECT number, entry, in_force FROM books_journalline WHERE night_id = %s ORDER BY position"
)
_NAMES = (
    "SELECT attendance.id, name FROM books_attendance attendance "
    "JOIN books_player player ON player.id = player_id WHERE night_id = %s"
)


class Line(NamedTuple):
    number: int
    entry: Entry
    in_force: bool


@dataclass(frozen=True)
class Book:
    """Entries and tables here name players as they are called now."""

    night: Night
    latest: Change | None
    names: dict[str, str]  # By attendance id.
    lines: Sequence[Line]  # In order, voided ones too.
    steps: Sequence[Step]  # One for each line in force.

    @property
    def version(self) -> int:
        return self.latest.version if self.latest else 0

    @cached_property
    def table(self) -> Table:
        return table_after(self.steps)

    @cached_property
    def entries(self) -> list[Entry]:
        return [step.entry for step in self.steps]

    @cached_property
    def numbers(self) -> list[int]:
        """The line number of each step."""
        return [line.number for line in self.lines if line.in_force]

    @cached_property
    def refs(self) -> dict[str, str]:
        return {name: ref for ref, name in self.names.items()}

    @cached_property
    def players(self) -> dict[str, Player]:
        attendance = Attendance.objects.filter(pk__in=self.names).select_related("player")
        return {self.names[str(row.pk)]: row.player for row in attendance}

    @property
    def can_undo(self) -> bool:
        """Past the recorded changes, undo goes on entry by entry, back to the set-up."""
        if self.latest and self.latest.next_undo:
            return True
        return any(isinstance(step.entry, StartGame) for step in self.steps[:-1])

    @property
    def can_redo(self) -> bool:
        return bool(self.latest and self.latest.next_redo)

    def entries_at(self, numbers: Iterable[int]) -> list[Entry]:
        wanted = set(numbers)
        return [line.entry for line in self.lines if line.number in wanted]

    def table_before(self, index: int) -> Table:
        return self.steps[index].before if index < len(self.steps) else self.table


def find_night(night_id: UUID) -> Night | None:
    return next(iter(Night.objects.raw(_NIGHT, [night_id.hex])), None)


def load(night: Night) -> Book:
    # In this order, a write that lands meanwhile can only make the version look old, which
    # is safe: the next write is refused, and the next poll catches up.
    latest = next(iter(Change.objects.raw(_LATEST, [night.pk])), None)
    with connection.cursor() as cursor:
        rows = cursor.execute(_LINES, [night.pk]).fetchall()
        names = {str(pk): name for pk, name in cursor.execute(_NAMES, [night.pk])}
    # Most lines repeat another word for word, so each wording is decoded once.
    wordings = list({text for _, text, _ in rows})
    decoded = {
        text: codec.decode(data, names.__getitem__)
        for text, data in zip(wordings, json.loads(f"[{','.join(wordings)}]"), strict=True)
    }
    lines = [Line(number, decoded[text], in_force) for number, text, in_force in rows]
    return Book(night, latest, names, lines, replay(ln.entry for ln in lines if ln.in_force))


def current_version(night: Night) -> int:
    versions = Change.objects.filter(night=night).order_by("-version")
    return versions.values_list("version", flat=True).first() or 0
