"""Applying one entry to a table, and replaying a night's entries."""

from collections.abc import Iterable, Sequence
from typing import assert_never

from . import chips, costs, counting, games, hands, seating, skipping
from . import entries as e
from .checks import require_no_game
from .refusal import Refusal, RefusedEntry
from .table import Step, Table

EMPTY_TABLE = Table()


def apply_entry(table: Table, entry: e.Entry) -> Step:
    """Play one entry, or raise a `Refusal`.

    >>> apply_entry(EMPTY_TABLE, e.Join("Ana")).after.seated
    ('Ana',)
    """
    if table.closed:
        raise Refusal("The night is closed.")
    if table.results is not None and not isinstance(entry, e.Close):
        raise Refusal("A night known only by its results can only be closed.")
    match entry:
        case e.Round():
            return hands.play_round(table, entry)
        case e.Deal():
            return hands.deal(table, entry)
        case e.EndHand():
            return hands.end_hand(table, entry)
        case e.StartGame():
            return games.start_game(table, entry)
        case e.ChangeRules():
            return games.change_rules(table, entry)
        case e.EndGame():
            return games.end_game(table, entry)
        case e.SkipAhead():
            return skipping.skip_ahead(table, entry)
        case e.Count():
            return counting.count_chips(table, entry)
        case e.Join():
            return seating.join(table, entry)
        case e.Leave():
            return seating.leave(table, entry)
        case e.Move():
            return seating.move(table, entry)
        case e.BuyIn():
            return chips.buy_in(table, entry)
        case e.Transfer():
            return chips.transfer(table, entry)
        case e.SharedCost():
            return costs.shared_cost(table, entry)
        case e.Results():
            return _enter_results(table, entry)
        case e.Close():
            return _close_night(table, entry)
        case _:
            assert_never(entry)


def replay(entries: Iterable[e.Entry], table: Table = EMPTY_TABLE) -> list[Step]:
    """Play entries in order, or raise a `RefusedEntry` for the first that is refused."""
    steps: list[Step] = []
    try:
        for entry in entries:
            step = apply_entry(table, entry)
            steps.append(step)
            table = step.after
    except Refusal as refusal:
        raise RefusedEntry(len(steps), str(refusal)) from None
    return steps


def table_after(steps: Sequence[Step]) -> Table:
    return steps[-1].after if steps else EMPTY_TABLE


def _enter_results(table: Table, entry: e.Results) -> Step:
    """Record a night that is known only by what each player won or lost."""
    if table.ring:
        raise Refusal("Results stand alone: they cannot follow other entries.")
    if not entry.amounts:
        raise Refusal("Results must name the players.")
    if sum(entry.amounts.values()) + entry.unaccounted != 0:
        raise Refusal("The results do not sum to zero.")
    if entry.unpaid and entry.unaccounted:
        raise Refusal("A night that is still to be paid must add up to zero.")
    return Step(entry, table, table._replace(results=entry.amounts, results_unpaid=entry.unpaid))


def _close_night(table: Table, entry: e.Close) -> Step:
    require_no_game(table)
    return Step(entry, table, table._replace(closed=True))
