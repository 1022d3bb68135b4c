"""Dealing a hand and playing its rounds."""

from .checks import require_game, require_hand, require_no_hand, require_seated
from .entries import Deal, EndHand, Round
from .games import paid_out
from .refusal import Refusal
from .rules import FEWEST_TO_PLAY, STAGES
from .settle import balances_of
from .table import FinishedGame, Hand, SidePayment, Step, Table, add_counts


def deal(table: Table, entry: Deal) -> Step:
    game = require_game(table)
    require_no_hand(table)
    dealer = entry.dealer or table.next_dealer
    if dealer is None or len(table.seated) < FEWEST_TO_PLAY:
        raise Refusal("A hand needs two or more players seated.")
    require_seated(table, dealer)
    players = table.clockwise_from(dealer)
    antes = dict.fromkeys(players, game.rules.ante)
    if game.rules.catch_up:
        most = max(game.antes.values(), default=0)
        antes = add_counts(antes, {name: most - game.antes.get(name, 0) for name in players})
    game = game._replace(
        dealer=dealer,
        pot=game.pot + sum(antes.values()),
        hands=game.hands + 1,
        antes=add_counts(game.antes, antes),
    )
    after = table._replace(nets=add_counts(table.nets, antes, -1), game=game, hand=Hand(players))
    return Step(entry, table, after, antes=antes)


def play_round(table: Table, entry: Round) -> Step:
    game, hand = require_hand(table)
    yeses = _checked_yeses(hand, entry)
    rest = hand._replace(rounds=hand.rounds + 1) if hand.stage != STAGES[-1] else None

    if len(yeses) > 1:
        losers = [name for name in yeses if name not in entry.winners]
        paid = tuple(SidePayment(a, b, game.stake) for a in losers for b in entry.winners)
        after = table._replace(nets=add_counts(table.nets, balances_of(paid)), hand=rest)
        return Step(entry, table, after, side_payments=paid)

    if not yeses or (yeses[0] == hand.last_to_declare and not game.rules.last_yes_token):
        return Step(entry, table, table._replace(hand=rest))

    (player,) = yeses
    game = game._replace(tokens=add_counts(game.tokens, {player: 1}))
    if game.tokens[player] < game.rules.tokens_to_win:
        return Step(entry, table, table._replace(game=game, hand=rest), token=player)
    payouts = {player: game.pot}
    after = paid_out(table, FinishedGame(game, player), payouts)
    return Step(entry, table, after, token=player, payouts=payouts)


def end_hand(table: Table, entry: EndHand) -> Step:
    require_hand(table)
    return Step(entry, table, table._replace(hand=None))


def _checked_yeses(hand: Hand, entry: Round) -> tuple[str, ...]:
    yeses = entry.yes + entry.challengers
    for name in yeses:
        if name not in hand.players:
            raise Refusal(f"{name} is not in this hand.")
        if yeses.count(name) > 1:
            raise Refusal(f"{name} is named twice among the yeses.")
    if entry.challengers and entry.yes != (hand.last_to_declare,):
        raise Refusal(
            f"Only a lone yes from the last to declare, {hand.last_to_declare}, can be challenged."
        )
    if len(yeses) > 1 and not entry.winners:
        raise Refusal("A showdown needs a winner.")
    if len(yeses) < 2 and entry.winners:
        raise Refusal("Without two or more yeses there is no showdown, and so no winner.")
    for name in entry.winners:
        if name not in yeses:
            raise Refusal(f"{name} did not say yes, and so cannot be a winner.")
        if entry.winners.count(name) > 1:
            raise Refusal(f"{name} is named twice among the winners.")
    return yeses
