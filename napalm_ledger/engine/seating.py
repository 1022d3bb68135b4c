"""Coming, going and changing seats."""

from collections.abc import Collection

from .checks import require_joined, require_no_hand, require_seated
from .entries import Join, Leave, Move
from .refusal import Refusal
from .rules import FEWEST_TO_PLAY, MOST_SEATS
from .table import Step, Table, add_amounts


def join(table: Table, entry: Join) -> Step:
    """Seat a player. One who comes back has their old place, unless another is named."""
    player = entry.player
    if player in table.seated:
        raise Refusal(f"{player} is already seated.")
    if len(table.seated) >= MOST_SEATS:
        raise Refusal(f"There is no seat for {player}: seven are seated already.")
    if entry.after is not None:
        require_joined(table, entry.after)
        ring = _place_after(table.ring, player, entry.after)
    elif player in table.ring:
        ring = table.ring
    else:
        ring = (*table.ring, player)
    nets = add_amounts(table.nets, {player: 0})  # A newcomer's net starts at zero.
    after = _reseat(table, ring, {*table.seated, player})
    return Step(entry, table, after._replace(nets=nets))


def leave(table: Table, entry: Leave) -> Step:
    """Unseat a player, and take them out of any hand under way. They keep their place."""
    player = entry.player
    require_seated(table, player)
    hand = table.hand
    if hand:
        hand = hand._replace(players=tuple(name for name in hand.players if name != player))
        if len(hand.players) < FEWEST_TO_PLAY:
            raise Refusal(
                f"{player} cannot leave yet: a hand needs two players. End the hand first."
            )
    after = _reseat(table, table.ring, set(table.seated) - {player})
    return Step(entry, table, after._replace(hand=hand))


def move(table: Table, entry: Move) -> Step:
    """Move a seated player to another place, between hands."""
    require_seated(table, entry.player)
    require_seated(table, entry.after)
    require_no_hand(table)
    ring = _place_after(table.ring, entry.player, entry.after)
    return Step(entry, table, _reseat(table, ring, table.seated))


def _place_after(ring: tuple[str, ...], player: str, after: str) -> tuple[str, ...]:
    """Return the ring with `player` directly on the left of `after`."""
    if player == after:
        raise Refusal(f"{player} must sit after someone else.")
    others = [name for name in ring if name != player]
    others.insert(others.index(after) + 1, player)
    return tuple(others)


def _reseat(table: Table, ring: tuple[str, ...], present: Collection[str]) -> Table:
    """Return the table with this ring, and those present seated in its order."""
    return table._replace(ring=ring, seated=tuple(name for name in ring if name in present))
