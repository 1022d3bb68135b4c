"""Starting a game, changing its rules, and paying out its pot."""

from collections.abc import Mapping
from dataclasses import replace

from .checks import (
    require_each_once,
    require_game,
    require_no_game,
    require_no_hand,
    require_seated,
)
from .entries import ChangeRules, EndGame, PotFate, StartGame
from .refusal import Refusal
from .table import FinishedGame, Game, Step, Table, add_amounts, subtract_amounts


def start_game(table: Table, entry: StartGame) -> Step:
    """Start a game. Any carried antes go back into the pot, and carried tokens are taken up."""
    require_no_game(table)
    entry.rules.validate()
    fewest = entry.rules.fewest_to_start
    if len(table.seated) < fewest:
        raise Refusal(f"A game needs {fewest} or more players seated, not {len(table.seated)}.")
    require_seated(table, entry.dealer)
    for name, carried in entry.carried.items():
        require_seated(table, name)
        if carried.antes < 0 or carried.tokens < 0:
            raise Refusal(f"{name}'s carried antes and tokens cannot be below zero.")
    antes = {name: carried.antes for name, carried in entry.carried.items()}
    game = Game(
        number=len(table.finished) + 1,
        rules=entry.rules,
        dealer=entry.dealer,
        pot=sum(antes.values()),
        antes=antes,
        tokens={name: carried.tokens for name, carried in entry.carried.items()},
    )
    _require_target_above_tokens(game)
    after = table._replace(game=game, nets=subtract_amounts(table.nets, antes))
    return Step(entry, table, after, antes=antes)


def change_rules(table: Table, entry: ChangeRules) -> Step:
    """Change the house rules between hands. Nothing already played is repriced."""
    game = require_game(table)
    require_no_hand(table)
    game = game._replace(rules=replace(game.rules, **entry.rules))
    game.rules.validate()
    _require_target_above_tokens(game)
    return Step(entry, table, table._replace(game=game))


def end_game(table: Table, entry: EndGame) -> Step:
    """End a game early, and refund or share out its pot. Only a sole named winner has won it."""
    game = require_game(table)
    _validate_winners(table, entry)
    if entry.pot.gives_antes_back:
        payouts = game.antes
    elif table.seated:
        payouts = _split_pot(game.pot, _claims_on_pot(table, game, entry))
    else:
        raise Refusal("Nobody is seated to share the pot: it can only be refunded or carried.")
    winner = entry.winners[0] if len(entry.winners) == 1 else None
    after = finish_game(table, FinishedGame(game, winner, fate=entry.pot), payouts)
    return Step(entry, table, after, payouts=payouts)


def finish_game(table: Table, finished: FinishedGame, payouts: Mapping[str, int]) -> Table:
    """Return the table with the pot paid out, and the game moved among the finished ones."""
    return table._replace(
        nets=add_amounts(table.nets, payouts),
        game=None,
        hand=None,
        finished=(*table.finished, finished),
    )


def _require_target_above_tokens(game: Game) -> None:
    for name, tokens in game.tokens.items():
        if tokens >= game.rules.tokens_to_win:
            raise Refusal(f"Tokens to win must be above the {tokens} that {name} holds.")


def _validate_winners(table: Table, entry: EndGame) -> None:
    if entry.pot is PotFate.WINNERS and not entry.winners:
        raise Refusal("A pot that was played for needs one or more winners.")
    if entry.pot is not PotFate.WINNERS and entry.winners:
        raise Refusal("Only a pot that was played for has winners.")
    for name in entry.winners:
        require_seated(table, name)
    require_each_once(entry.winners, "the winners")


def _claims_on_pot(table: Table, game: Game, entry: EndGame) -> dict[str, int]:
    """How many parts of the pot each sharer gets, listed clockwise from the dealer's left."""
    clockwise = table.clockwise_from(game.dealer)
    if entry.pot is PotFate.WINNERS:
        return {name: 1 for name in clockwise if name in entry.winners}

    tokens = {name: table.tokens(name) for name in clockwise}
    most_tokens = max(tokens.values())
    if entry.pot is PotFate.BY_TOKENS and most_tokens > 0:
        return {name: held for name, held in tokens.items() if held > 0}
    # The leaders share equally. If nobody has a token, that is everyone.
    return {name: 1 for name, held in tokens.items() if held == most_tokens}


def _split_pot(pot: int, claims: Mapping[str, int]) -> dict[str, int]:
    """Share a pot in proportion to claims. The odd chips go one each to the largest remainders."""
    total = sum(claims.values())
    shares = {name: pot * claim // total for name, claim in claims.items()}
    remainders = {name: pot * claim % total for name, claim in claims.items()}
    odd_chips = pot - sum(shares.values())
    # The sort is stable, so equal remainders stay in clockwise order.
    largest_first = sorted(remainders, key=lambda name: remainders[name], reverse=True)
    for name in largest_first[:odd_chips]:
        shares[name] += 1
    return shares
