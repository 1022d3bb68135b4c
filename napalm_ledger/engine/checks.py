"""Conditions that several kinds of entry share. Each raises a `Refusal` if it is not met."""

from collections.abc import Sequence

from .refusal import Refusal
from .table import Game, Hand, Table


def require_joined(table: Table, player: str) -> None:
    if player not in table.nets:
        raise Refusal(f"{player} has not joined tonight.")


def require_seated(table: Table, player: str) -> None:
    require_joined(table, player)
    if player not in table.seated:
        raise Refusal(f"{player} is not seated.")


def require_each_once(names: Sequence[str], among: str) -> None:
    """Refuse a list that repeats a player. `among` says which list, as in "the winners"."""
    for name in names:
        if names.count(name) > 1:
            raise Refusal(f"{name} is named twice among {among}.")


def require_game(table: Table) -> Game:
    """Return the game under way, or refuse."""
    if table.game is None:
        if table.finished and (winner := table.finished[-1].winner):
            raise Refusal(f"No game is under way: {winner} has already won the pot.")
        raise Refusal("No game is under way.")
    return table.game


def require_hand(table: Table) -> tuple[Game, Hand]:
    """Return the game and the hand under way, or refuse."""
    game = require_game(table)
    if table.hand is None:
        raise Refusal("No hand is under way: it must be dealt first.")
    return game, table.hand


def require_no_game(table: Table) -> None:
    if table.game:
        raise Refusal("A game is still under way: it must be won or ended first.")


def require_no_hand(table: Table) -> None:
    if table.hand:
        raise Refusal(f"A hand is still under way, at {table.hand.stage.name}.")
