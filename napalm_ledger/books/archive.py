"""The whole ledger as plain records, read out or added in. Players go by name here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from napalm_ledger.engine import codec, money
from napalm_ledger.engine.entries import Entry
from napalm_ledger.engine.names import name_key
from napalm_ledger.engine.play import replay
from napalm_ledger.engine.refusal import Refusal

from . import closing, players, trail
from .book import Book, Line, load
from .models import Attendance, Change, Debt, JournalLine, Night, Payment, Player


class ChangeRecord(NamedTuple):
    kind: str
    at: datetime
    added: list[int]
    voided: list[int]


class OwingRecord(NamedTuple):
    """A line of a plan or, with a `kind`, a payment."""

    uuid: UUID
    payer: str
    payee: str
    amount: int
    currency: str
    netting: UUID | None = None
    kind: str | None = None
    debt: UUID | None = None
    made_at: datetime | None = None
    taken_back_at: datetime | None = None


@dataclass
class NightRecord:
    night: Night
    lines: Sequence[Line]  # Numbered by position, from 1.
    changes: Sequence[ChangeRecord] = ()
    owings: Sequence[OwingRecord] = ()

    @property
    def entries(self) -> list[Entry]:
        return [line.entry for line in self.lines if line.in_force]


@dataclass
class Ledger:
    nights: Sequence[NightRecord]
    players: Sequence[Player] = ()
    netted: Sequence[OwingRecord] = ()  # Lines and payments that belong to no one night.


@dataclass
class Added:
    nights: list[Night] = field(default_factory=list)
    already_there: list[Night] = field(default_factory=list)
    players: list[Player] = field(default_factory=list)
