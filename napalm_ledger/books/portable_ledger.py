"""The whole ledger as plain data, outside the database. Players go by name here."""

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from typing import NamedTuple
from uuid import UUID

from django.db.models import Q

from napalm_ledger.engine.codec import players_in
from napalm_ledger.engine.entries import Entry

from .journal.book import Line, UnreadableNight, load_book
from .models import Debt, Night, Payment, Player, Season
from .progress import with_progress
from .transactions import read_transaction


class PortableChange(NamedTuple):
    kind: str
    at: datetime
    added: list[int]
    voided: list[int]


class PortableOwing(NamedTuple):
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
    batch: UUID | None = None


@dataclass
class PortableNight:
    night: Night
    lines: Sequence[Line]  # Numbered by position, from 1.
    changes: Sequence[PortableChange] = ()
    owings: Sequence[PortableOwing] = ()

    @property
    def entries(self) -> list[Entry]:
        return [line.entry for line in self.lines if line.in_force]

    @cached_property
    def names(self) -> list[str]:
        return players_in(line.entry for line in self.lines)


@dataclass
class PortableLedger:
    nights: Sequence[PortableNight]
    players: Sequence[Player] = ()
    netted: Sequence[PortableOwing] = ()  # Lines and payments that belong to no one night.
    seasons: Sequence[Season] = ()
    left_out: Sequence[UnreadableNight] = ()


@read_transaction()
def read_ledger() -> PortableLedger:
    nights, left_out, netted = [], [], read_owings(Q(night=None))
    for night in with_progress(Night.objects.all(), "Reading"):
        try:
            nights.append(read_night(night))
        except UnreadableNight as unreadable:
            left_out.append(unreadable)
            # What it passed on to a netting goes along, so that the netting still adds up.
            passed_on = read_owings(Q(night=night, netting__isnull=False))
            netted += [payment._replace(debt=None) for payment in passed_on]
    players, seasons = list(Player.objects.order_by("key")), list(Season.objects.all())
    return PortableLedger(nights, players, netted, seasons, left_out)


def read_night(night: Night) -> PortableNight:
    lines = load_book(night).lines
    position = {line.number: at for at, line in enumerate(lines, 1)}
    stored = night.changes.order_by("version").values_list("kind", "at", "added", "voided")
    night = copy(night)
    night.stars = {str(position[int(line)]): caption for line, caption in night.stars.items()}
    return PortableNight(
        night,
        [line._replace(number=position[line.number]) for line in lines],
        [
            PortableChange(kind, at, [position[n] for n in added], [position[n] for n in voided])
            for kind, at, added, voided in stored
        ],
        read_owings(Q(night=night)),
    )


def read_owings(which: Q) -> list[PortableOwing]:
    shared = ("uuid", "payer__name", "payee__name", "amount", "currency", "netting")
    payment = ("kind", "debt__uuid", "made_at", "taken_back_at", "batch")
    rows = [
        *Debt.objects.filter(which).values_list(*shared),
        *Payment.objects.filter(which).values_list(*shared, *payment),
    ]
    return [PortableOwing(*row) for row in rows]
