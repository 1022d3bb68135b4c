"""Starting a game, changing its rules, and paying out its pot."""

from collections.abc import Mapping
from dataclasses import replace

from .checks import require_game, require_no_game, require_no_hand, require_seated
from .entries import ChangeRules, EndGame, PotFate, StartGame
from .refusal import Refusal
from .table import FinishedGame, Game, Step, Table, add_counts


def start_game(table: Table, entry: StartGame) -> Step:
    require_no_game(table)
    entry.rules.check()
    fewest = entry.rules.fewest_to_start
    if len(table.seated) < fewest:
        raise Refusal(f"A game needs {fewest} or more players seated, not {len(table.seated)}.")
    require_seated(table, entry.dealer)
    for name, carried in entry.carried.items():
        require_seated(table, name)
        if min(carried) < 0:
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
    _require_target_ahead(game)
    after = table._replace(game=game, nets=add_counts(table.nets, antes, -1))
    return Step(entry, table, after, antes=antes)


def change_rules(table: Table, entry: ChangeRules) -> Step:
    game = require_game(table)
    require_no_hand(table)
    game = game._replace(rules=replace(game.rules, **entry.rules))
    game.rules.check()
    _require_target_ahead(game)
    return Step(entry, table, table._replace(game=game))


def end_game(table: Table, entry: EndGame) -> Step:
    game = require_game(table)
    if entry.pot.gives_antes_back:
        payouts = game.antes
    elif table.seated:
        payouts = _shared(game.pot, _claims(table, game, entry.pot))
    else:
        raise Refusal("Nobody is seated to share the pot: it can only be refunded or carried.")
    after = paid_out(table, FinishedGame(game, None, entry.pot), payouts)
    return Step(entry, table, after, payouts=payouts)


def paid_out(table: Table, finished: FinishedGame, payouts: Mapping[str, int]) -> Table:
    return table._replace(
        nets=add_counts(table.nets, payouts),
        game=None,
        hand=None,
        finished=(*table.finished, finished),
    )


def _require_target_ahead(game: Game) -> None:
    for name, tokens in game.tokens.items():
        if tokens >= game.rules.tokens_to_win:
            raise Refusal(f"Tokens to win must be above the {tokens} that {name} holds.")


def _claims(table: Table, game: Game, fate: PotFate) -> dict[str, int]:
    """Each seated player's weight in the pot, clockwise from the dealer's left."""
    tokens = {name: table.tokens(name) for name in table.clockwise_from(game.dealer)}
    most = max(tokens.values())
    if fate is PotFate.BY_TOKENS and most:
        return {name: count for name, count in tokens.items() if count}
    return {name: 1 for name, count in tokens.items() if count == most}


def _shared(pot: int, claims: Mapping[str, int]) -> dict[str, int]:
    total = sum(claims.values())
    shares = {name: pot * claim // total for name, claim in claims.items()}
    # The sort is stable, so equal remainders stay in clockwise order.
    by_remainder = sorted(claims, key=lambda name: -(pot * claims[name] % total))
    for name in by_remainder[: pot - sum(shares.values())]:
        shares[name] += 1
    return shares
