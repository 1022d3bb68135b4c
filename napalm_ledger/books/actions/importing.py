"""Adding a portable ledger to the stored one: all of it, or none."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.db import IntegrityError, transaction
from django.db.models import Q

from napalm_ledger.engine import codec
from napalm_ledger.engine.play import replay
from napalm_ledger.engine.refusal import Refusal

from .. import invariants, seasons
from ..journal.book import Book
from ..models import Attendance, Debt, Import, Night, Payment, Player, Season
from ..players import roster
from ..portable_ledger import PortableLedger, PortableNight, PortableOwing, read_night, read_owings
from ..progress import with_progress
from . import bulk_insert, derived

Cast = dict[str, Player]  # By the name that the portable ledger uses.


@dataclass
class ImportOutcome:
    nights: list[Night] = field(default_factory=list)
    already_there: list[Night] = field(default_factory=list)
    new_players: list[Player] = field(default_factory=list)
    known_players: dict[str, Player] = field(default_factory=dict)


@transaction.atomic
def import_ledger(
    ledger: PortableLedger, *, dry_run: bool = False, source: Import | None = None
) -> ImportOutcome:
    added, broken_before = ImportOutcome(), invariants.broken_across_nights()
    cast, netted = _cast(ledger, added), _not_yet_known(ledger.netted)
    copies = Counter(record.night.uuid for record in ledger.nights)
    try:
        for record in with_progress(ledger.nights, "Storing"):
            if stored := Night.objects.filter(uuid=record.night.uuid).first():
                _require_same(record, read_night(stored), cast)
                added.already_there.append(stored)
            else:
                # A second copy is compared with the first as it was stored.
                _add_night(record, cast, skip_journal=dry_run and copies[record.night.uuid] == 1)
                added.nights.append(record.night)
        _add_owings(netted, None, cast)
        _add_seasons(ledger.seasons)
    except IntegrityError:
        raise Refusal(
            "A debt or payment in the file has the id of another one, or a “netting” "
            "that does not go with its kind or its place."
        ) from None
    for fault in invariants.broken_across_nights():
        if fault not in broken_before:
            raise Refusal(f"The file's debts do not add up: a night may be missing. {fault}")
    if source and added.nights:
        source.save()
        for rows, model in ((added.nights, Night), (added.new_players, Player)):
            model._default_manager.filter(pk__in=[row.pk for row in rows]).update(came_with=source)
    transaction.set_rollback(dry_run)
    return added


def _cast(ledger: PortableLedger, added: ImportOutcome) -> Cast:
    """Match players by id where the file has one, so that a rename since then does no harm."""
    described = {player.name: player for player in ledger.players}
    played = [name for record in ledger.nights for name in record.names]
    netted = [name for owing in ledger.netted for name in (owing.payer, owing.payee)]
    cast = {}
    for name in dict.fromkeys([*described, *played, *netted]):
        player = described.get(name) or Player(name=name, colour=roster.free_colour())
        if known := Player.objects.filter(uuid=player.uuid).first() or roster.find(name):
            cast[name] = added.known_players[name] = known
        else:
            if roster.wearer_of(player.emoji, besides=player):
                player.emoji = ""
            cast[name] = roster.save(player)
            added.new_players.append(player)
    return cast


def _add_seasons(described: Sequence[Season]) -> None:
    """One that is in the ledger already keeps its name and its days."""
    for season in described:
        if not Season.objects.filter(Q(uuid=season.uuid) | Q(first=season.first, last=season.last)):
            seasons.save(season)


def _not_yet_known(netted: Sequence[PortableOwing]) -> list[PortableOwing]:
    """The lines of a netting that has since been taken back are gone, and must stay gone."""
    known = {owing.uuid for owing in read_owings(Q(night=None))}
    nettings = set(Payment.objects.exclude(netting=None).values_list("netting", flat=True))
    return [o for o in netted if o.uuid not in known and (o.kind or o.netting not in nettings)]


def _payments(record: PortableNight) -> set[tuple[object, ...]]:
    """A fact for each payment made, and another for each that was then taken back."""
    made = [owing for owing in record.owings if owing.kind and owing.payer != owing.payee]
    return {(o.uuid, o.amount, o.kind) for o in made} | {(o.uuid,) for o in made if o.taken_back_at}


def _require_same(record: PortableNight, stored: PortableNight, cast: Cast) -> None:
    """The ledger may know more about a night than the file does, but nothing different."""
    ours, theirs = stored.night, record.night
    entries = [
        codec.rename_players(entry, lambda name: cast[name].name) for entry in record.entries
    ]
    same = {
        "date": ours.date == theirs.date,
        "chip value": (ours.currency, ours.chip_value) == (theirs.currency, theirs.chip_value),
        "round figures": theirs.round_to in (0, ours.round_to),
        "entries": stored.entries == entries,
        "title": theirs.title in ("", ours.title),
        "note": theirs.note in ("", ours.note),
        "payments": _payments(record) <= _payments(stored),
    }
    if different := [what for what, agrees in same.items() if not agrees]:
        raise Refusal(
            f"The {theirs} is in the ledger already, with other contents: "
            f"{', '.join(different)}. Nothing was imported."
        )


def _add_night(record: PortableNight, cast: Cast, *, skip_journal: bool) -> None:
    night = record.night
    night.save()
    named = record.names
    if len({cast[name] for name in named}) < len(named):
        raise Refusal(f"The {night} has two names for one player of this ledger.")
    _add_owings(record.owings, night, cast)
    if skip_journal:
        return  # It is the slow part, and a preview must not hold up a live table.
    rows = Attendance.objects.bulk_create(Attendance(night=night, player=cast[n]) for n in named)
    refs = {name: str(row.pk) for name, row in zip(named, rows, strict=True)}
    bulk_insert.store_journal(record, refs)

    if any(cast[name].name != name for name in named):
        lines = [
            line._replace(entry=codec.rename_players(line.entry, lambda name: cast[name].name))
            for line in record.lines
        ]
        record = replace(record, lines=lines)
    names = {ref: cast[name].name for name, ref in refs.items()}
    derived.derive(Book(night, None, names, record.lines, replay(record.entries)))


def _add_owings(owings: Sequence[PortableOwing], night: Night | None, cast: Cast) -> None:
    def shared(owing: PortableOwing) -> dict[str, object]:
        people = {"payer": cast[owing.payer], "payee": cast[owing.payee], "night": night}
        same = ("uuid", "amount", "currency", "netting")
        return people | {name: getattr(owing, name) for name in same}

    # After a merge, version 1.0.0 kept what a player owed themselves. It moves no balance.
    owings = [owing for owing in owings if cast[owing.payer] != cast[owing.payee]]
    Debt.objects.bulk_create(Debt(**shared(owing)) for owing in owings if not owing.kind)
    debts = Debt.objects.in_bulk({owing.debt for owing in owings} - {None}, field_name="uuid")
    Payment.objects.bulk_create(
        Payment(
            **shared(owing),
            kind=owing.kind,
            debt=debts.get(owing.debt),
            made_at=owing.made_at,
            taken_back_at=owing.taken_back_at,
            batch=owing.batch,
        )
        for owing in owings
        if owing.kind and owing.made_at
    )
