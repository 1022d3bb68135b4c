"""The one way from a table and an entry to the next table."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from . import chips, games, hands, seating
from . import entries as e
from .checks import require_no_game
from .refusal import Misfit, Refusal
from .rules import HouseRules
from .table import Step, Table

EMPTY_TABLE = Table()


def apply(table: Table, entry: e.Entry) -> Step:
    """Play one entry, or raise a `Refusal`."""
    if table.closed:
        raise Refusal("The night is closed.")
    if table.results is not None and not isinstance(entry, e.Close):
        raise Refusal("A night known only by its results can only be closed.")
    return _RULES[type(entry)](table, entry)


def replay(entries: Iterable[e.Entry], table: Table = EMPTY_TABLE) -> list[Step]:
    """Play entries in order, or raise a `Misfit` for the first that is refused."""
    steps: list[Step] = []
    try:
        for entry in entries:
            step = apply(table, entry)
            steps.append(step)
            table = step.after
    except Refusal as refusal:
        raise Misfit(len(steps), str(refusal)) from None
    return steps


def table_after(steps: Sequence[Step]) -> Table:
    return steps[-1].after if steps else EMPTY_TABLE


def stake_by_hand(rules: HouseRules, players: int, hand: int, carried: Sequence[int] = ()) -> int:
    """What a losing yes costs in that hand of a game that nobody has won yet."""
    names = [str(seat) for seat in range(players)]
    antes = {name: e.Carried(paid, 0) for name, paid in zip(names, carried, strict=False)}
    entries: list[e.Entry] = [*map(e.Join, names), e.StartGame(names[0], rules, antes)]
    entries += (e.Deal(), e.EndHand()) * hand
    return rules.stake(table_after(replay(entries)).pot)


def _results(table: Table, entry: e.Results) -> Step:
    if table.ring:
        raise Refusal("Results stand alone: they cannot follow other entries.")
    if not entry.amounts:
        raise Refusal("Results must name the players.")
    if sum(entry.amounts.values()):
        raise Refusal("The results do not sum to zero.")
    return Step(entry, table, table._replace(results=entry.amounts))


def _close(table: Table, entry: e.Close) -> Step:
    require_no_game(table)
    return Step(entry, table, table._replace(closed=True))


_RULES: dict[type, Callable[[Table, Any], Step]] = {
    e.Join: seating.join,
    e.Leave: seating.leave,
    e.Move: seating.move,
    e.BuyIn: chips.buy_in,
    e.Transfer: chips.transfer,
    e.StartGame: games.start_game,
    e.ChangeRules: games.change_rules,
    e.EndGame: games.end_game,
    e.Deal: hands.deal,
    e.Round: hands.play_round,
    e.EndHand: hands.end_hand,
    e.Results: _results,
    e.Close: _close,
}
