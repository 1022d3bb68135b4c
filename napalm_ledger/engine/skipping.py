"""Skipping a game ahead, past play that was not recorded."""

from collections.abc import Mapping

from .checks import require_game, require_joined
from .entries import Deal, SkipAhead
from .games import finish_game
from .hands import deal
from .refusal import Refusal
from .rules import MOST_SKIPPED_DEALS, STAGES
from .table import FinishedGame, Step, Table, add_amounts


def skip_ahead(table: Table, entry: SkipAhead) -> Step:
    """Deal the missed hands, move to the stage that is up next, and set the tokens."""
    require_game(table)
    if not 0 <= entry.deals <= MOST_SKIPPED_DEALS:
        raise Refusal(
            f"The missed deals must be from 0 to {MOST_SKIPPED_DEALS}, not {entry.deals}."
        )

    after = table
    antes: Mapping[str, int] = {}
    for _ in range(entry.deals):
        dealt = deal(after._replace(hand=None), Deal())
        antes = add_amounts(antes, dealt.antes)
        after = dealt.after
    after = _at_stage(after, entry.stage)

    if _rounds_behind(after) > _rounds_behind(table):
        # Any of those rounds may have been a showdown.
        after = after._replace(uncounted=after.uncounted.union(after.seated))

    game = require_game(after)
    game = game._replace(tokens={**game.tokens, **entry.tokens})
    winner = _validate_tokens(table, entry.tokens, game.rules.tokens_to_win)
    if winner is None:
        return Step(entry, table, after._replace(game=game), antes=antes)
    payouts = {winner: game.pot}
    after = finish_game(after, FinishedGame(game, winner), payouts)
    return Step(entry, table, after, antes=antes, payouts=payouts)


def _at_stage(table: Table, stage: int | None) -> Table:
    """Move the hand under way on to a stage, or end it."""
    if stage is None:
        return table._replace(hand=None)
    if not 1 <= stage <= len(STAGES):
        raise Refusal(f"The stage must be 1, 2 or 3, not {stage}.")
    if table.hand is None:
        raise Refusal("No hand is under way, so there is no stage to skip to. It needs a deal.")
    if stage < table.hand.stage.number:
        raise Refusal(f"The hand is already at {table.hand.stage.name}, and cannot skip back.")
    return table._replace(hand=table.hand._replace(rounds=stage - 1))


def _rounds_behind(table: Table) -> int:
    """Count the rounds of the game so far, as if every finished hand had had all of them."""
    rounds_to_come = len(STAGES) - table.hand.rounds if table.hand else 0
    return require_game(table).hands * len(STAGES) - rounds_to_come


def _validate_tokens(table: Table, tokens: Mapping[str, int], target: int) -> str | None:
    """Refuse tokens that nobody could hold, and return whoever has reached the target."""
    for name, held in tokens.items():
        require_joined(table, name)
        if not 0 <= held <= target:
            raise Refusal(f"{name}'s tokens must be from 0 to {target}, not {held}.")
    at_the_target = [name for name, held in tokens.items() if held == target]
    if len(at_the_target) > 1:
        raise Refusal(f"Only one player can reach the {target} that wins the pot.")
    return at_the_target[0] if at_the_target else None
