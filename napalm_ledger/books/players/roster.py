"""Adding, changing and removing players."""

from collections import Counter

from django.db import transaction
from django.db.models import ProtectedError

from napalm_ledger.engine import faces
from napalm_ledger.engine.names import name_key
from napalm_ledger.engine.refusal import Refusal

from ..models import Player


class NameTaken(Refusal):
    def __init__(self, holder: Player) -> None:
        state = "is archived" if holder.archived else "is a player already"
        super().__init__(f"{holder.name} {state}.")
        self.holder = holder


class FaceTaken(Refusal):
    pass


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
    stored = as_stored(player) if player.pk else None
    holder = find(player.name)
    if holder and holder.pk != player.pk:
        raise NameTaken(holder)
    if wearer := wearer_of(player.emoji, besides=player):
        raise FaceTaken(f"{wearer.name} has that face. Choose another.")
    if stored:
        player.archived = stored.archived
    if not stored or stored.name != player.name:
        others = Player.objects.exclude(pk=player.pk).values_list("initials", "emoji")
        player.initials = faces.initials(player.name, [face for both in others for face in both])
    player.save()
    return player


def wearer_of(emoji: str, besides: Player) -> Player | None:
    others = Player.objects.exclude(pk=besides.pk) if emoji else []
    return next(
        (other for other in others if faces.face_key(other.face) == faces.face_key(emoji)), None
    )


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
