"""Adding, changing, merging and removing players."""

from collections import Counter

from django.db import transaction
from django.db.models import ProtectedError

from napalm_ledger.engine import codec
from napalm_ledger.engine.names import name_key
from napalm_ledger.engine.refusal import Refusal

from . import totals
from .book import load
from .models import Attendance, Debt, Matchup, Night, Payment, Player


class NameTaken(Refusal):
    def __init__(self, holder: Player) -> None:
        state = "is archived" if holder.archived else "is a player already"
        super().__init__(f"{holder.name} {state}.")
        self.holder = holder


def find(name: str) -> Player | None:
    return Player.objects.filter(key=name_key(name)).first()


def named(name: str) -> Player:
    """The player of that name, added if they are new."""
    return find(name) or save(Player(name=name, colour=free_colour()))


def free_colour() -> int:
    used = Counter(Player.objects.filter(archived=False).values_list("colour", flat=True))
    return min(range(Player.COLOURS), key=used.__getitem__)


@transaction.atomic
def save(player: Player) -> Player:
    holder = find(player.name)
    if holder and holder.pk != player.pk:
        raise NameTaken(holder)
    player.save()
    return player


def set_archived(player: Player, archived: bool) -> None:
    player.archived = archived
    player.save(update_fields=["archived"])


@transaction.atomic
def remove(player: Player) -> bool:
    """Delete a player with no history, and say so; archive anyone else."""
    try:
        player.delete()
    except ProtectedError:
        set_archived(player, True)
        return False
    return True


@transaction.atomic
def merge(duplicate: Player, into: Player) -> None:
    if duplicate == into:
        raise Refusal("Choose two different players.")
    shared = Night.objects.filter(attendance__player=duplicate).filter(attendance__player=into)
    for night in shared:
        _merge_attendance(night, duplicate, into)
    Attendance.objects.filter(player=duplicate).update(player=into)
    for model in totals.MODELS:
        model._default_manager.filter(player=duplicate).update(player=into)
    Matchup.objects.filter(opponent=duplicate).update(opponent=into)
    for owings in (Debt.objects, Payment.objects):
        owings.filter(payer=duplicate).update(payer=into)
        owings.filter(payee=duplicate).update(payee=into)
    if not into.handle:
        into.pay_by, into.handle = duplicate.pay_by, duplicate.handle
    into.archived = into.archived and duplicate.archived
    into.save()
    duplicate.delete()


def _merge_attendance(night: Night, duplicate: Player, into: Player) -> None:
    """Both are in this night's journal. That is fine if one is only in lines taken back."""
    book = load(night)
    if {duplicate.name, into.name} <= set(codec.players_in(book.entries)):
        raise Refusal(
            f"{duplicate.name} and {into.name} both played on {night.date}, so they cannot be "
            "one person. If that is a mistake, correct that night first."
        )
    refs = book.refs | {duplicate.name: book.refs[into.name]}
    for line in book.lines:
        if duplicate.name in codec.players_in([line.entry]):
            entry = codec.encode(line.entry, refs.__getitem__)
            night.lines.filter(number=line.number).update(entry=entry)
    night.attendance.filter(player=duplicate).delete()
