"""Looking players up. `actions.players` adds, changes and removes them."""

from collections import Counter

from napalm_ledger.engine.faces import face_key
from napalm_ledger.engine.names import name_key
from napalm_ledger.engine.refusal import Refusal

from .models import Player


def find_player(name: str) -> Player | None:
    """Find a player by name, regardless of case, outer spaces and Unicode form."""
    return Player.objects.filter(key=name_key(name)).first()


def reload_player(player: Player) -> Player:
    """Read a player again inside a write's transaction, and refuse if they are gone."""
    stored = Player.objects.filter(pk=player.pk, uuid=player.uuid).first()
    if stored is None:
        raise Refusal(f"{player.name} has been merged or deleted meanwhile.")
    return stored


def least_used_colour() -> int:
    colours = Player.objects.filter(archived=False).values_list("colour", flat=True)
    uses = Counter(colours)
    return min(range(Player.COLOURS), key=lambda colour: uses[colour])


def player_with_face(emoji: str, besides: Player) -> Player | None:
    """Find another player whose face looks like this emoji."""
    if not emoji:
        return None
    for other in Player.objects.exclude(pk=besides.pk):
        if face_key(other.face) == face_key(emoji):
            return other
    return None
