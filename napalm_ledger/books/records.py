"""The whole ledger as plain records, outside the database. Players go by name here."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from napalm_ledger.engine.codec import players_in
from napalm_ledger.engine.entries import Entry

from .book import Line, load
from .models import Debt, Night, Payment, Player
from .snapshot import snapshot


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

    @cached_property
    def names(self) -> list[str]:
        return players_in(line.entry for line in self.lines)


@dataclass
class Ledger:
    nights: Sequence[NightRecord]
    players: Sequence[Player] = ()
    netted: Sequence[OwingRecord] = ()  # Lines and payments that belong to no one night.


@snapshot()
def read_ledger() -> Ledger:
    nights = [read_night(night) for night in Night.objects.all()]
    return Ledger(nights, list(Player.objects.all()), read_owings(Q(night=None)))


def read_night(night: Night) -> NightRecord:
    lines = load(night).lines
    position = {line.number: at for at, line in enumerate(lines, 1)}
    stored = night.changes.order_by("version").values_list("kind", "at", "added", "voided")
    return NightRecord(
        night,
        [line._replace(number=position[line.number]) for line in lines],
        [
            ChangeRecord(kind, at, [position[n] for n in added], [position[n] for n in voided])
            for kind, at, added, voided in stored
        ],
        read_owings(Q(night=night)),
    )


def read_owings(which: Q) -> list[OwingRecord]:
    shared = ("uuid", "payer__name", "payee__name", "amount", "currency", "netting")
    payment = ("kind", "debt__uuid", "made_at", "taken_back_at")
    rows = [
        *Debt.objects.filter(which).values_list(*shared),
        *Payment.objects.filter(which).values_list(*shared, *payment),
    ]
    return [OwingRecord(*row) for row in rows]
