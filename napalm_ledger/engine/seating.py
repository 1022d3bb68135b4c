"""Coming, going and changing seats."""

from collections.abc import Collection

from .checks import require_joined, require_no_hand, require_seated
from .entries import Join, Leave, Move
from .refusal import Refusal
from .rules import FEWEST_TO_PLAY, MOST_SEATS
from .table import Step, Table, add_counts


def join(table: Table, entry: Join) -> Step:
    player = entry.player
    if player in table.seated:
        raise Refusal(f"{player} is already seated.")
    if len(table.seated) >= MOST_SEATS:
        raise Refusal(f"There is no seat for {player}: seven are seated already.")
    if entry.after is not None:
        require_joined(table, entry.after)
        ring = _placed(table.ring, player, entry.after)
    else:
        ring = table.ring if player in table.ring else (*table.ring, player)
    after = _reseated(table, ring, {*table.seated, player})
    return Step(entry, table, after._replace(nets=add_counts(table.nets, {player: 0})))


def leave(table: Table, entry: Leave) -> Step:
    player, hand = entry.player, table.hand
    require_seated(table, player)
    if hand:
        hand = hand._replace(players=tuple(name for name in hand.players if name != player))
        if len(hand.players) < FEWEST_TO_PLAY:
            raise Refusal(
                f"{player} cannot leave yet: a hand needs two players. End the hand first."
            )
    after = _reseated(table, table.ring, set(table.seated) - {player})
    return Step(entry, table, after._replace(hand=hand))


def move(table: Table, entry: Move) -> Step:
    require_seated(table, entry.player)
    require_seated(table, entry.after)
    require_no_hand(table)
    ring = _placed(table.ring, entry.player, entry.after)
    return Step(entry, table, _reseated(table, ring, table.seated))


def _placed(ring: tuple[str, ...], player: str, after: str) -> tuple[str, ...]:
    if player == after:
        raise Refusal(f"{player} must sit after someone else.")
    others = [name for name in ring if name != player]
    others.insert(others.index(after) + 1, player)
    return tuple(others)


def _reseated(table: Table, ring: tuple[str, ...], present: Collection[str]) -> Table:
    return table._replace(ring=ring, seated=tuple(name for name in ring if name in present))
