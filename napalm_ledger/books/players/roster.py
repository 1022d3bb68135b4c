"""Adding, changing and removing players."""

from collections import Counter

from django.db import transaction
from django.db.models import ProtectedError

from napalm_ledger.engine.names import name_key
from napalm_ledger.engine.refusal import Refusal

from ..models import Player


class NameTaken(Refusal):
    def __init__(self, holder: Player) -> None:
        state = "is archived" if holder.archived else "is a player already"
        super().__init__(f"{holder.name} {state}.")
        self.holder = holder


def find(name: str) -> Player | None:
    return Player.objects.filter(key=name_key(name)).first()


def as_stored(player: Player) -> Player:
    """For a write, inside its transaction."""
    if stored := Player.objects.filter(pk=player.pk, uuid=player.uuid).first():
        return stored
    raise Refusal(f"{player.name} has been merged or deleted meanwhile.")


def named(name: str) -> Player:
    """The player of that name, added if they are new."""
    return find(name) or save(Player(name=name, colour=free_colour()))


def free_colour() -> int:
    used = Counter(Player.objects.filter(archived=False).values_list("colour", flat=True))
    return min(range(Player.COLOURS), key=used.__getitem__)


@transaction.atomic
def save(player: Player) -> Player:
    if player.pk:
        player.archived = as_stored(player).archived
    holder = find(player.name)
    if holder and holder.pk != player.pk:
        raise NameTaken(holder)
    player.save()
    return player


@transaction.atomic
def set_archived(player: Player, archived: bool) -> None:
    Player.objects.filter(pk=as_stored(player).pk).update(archived=archived)


@transaction.atomic
def remove(player: Player) -> bool:
    """Delete a player with no history, and say so; archive anyone else."""
    try:
        as_stored(player).delete()
    except ProtectedError:
        set_archived(player, True)
        return False
    return True
