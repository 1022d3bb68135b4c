"""Dealing a hand and playing its rounds."""

from collections.abc import Sequence

from .checks import require_each_once, require_game, require_hand, require_no_hand, require_seated
from .entries import Deal, EndHand, Round
from .games import finish_game
from .refusal import Refusal
from .rules import FEWEST_TO_PLAY, STAGES
from .settle import SidePayment, balances_of
from .table import FinishedGame, Game, Hand, Step, Table, add_amounts, subtract_amounts


def deal(table: Table, entry: Deal) -> Step:
    """Start a hand: everyone seated antes, and the order of declaring is fixed."""
    game = require_game(table)
    require_no_hand(table)
    dealer = entry.dealer or table.next_dealer
    if dealer is None or len(table.seated) < FEWEST_TO_PLAY:
        raise Refusal("A hand needs two or more players seated.")
    require_seated(table, dealer)
    players = table.clockwise_from(dealer)
    antes = _antes_due(game, players)
    game = game._replace(
        dealer=dealer,
        pot=game.pot + sum(antes.values()),
        hands=game.hands + 1,
        antes=add_amounts(game.antes, antes),
    )
    nets = subtract_amounts(table.nets, antes)
    after = table._replace(nets=nets, game=game, hand=Hand(players))
    return Step(entry, table, after, antes=antes)


def play_round(table: Table, entry: Round) -> Step:
    """Play one stage. Two or more yeses make a showdown, and a lone yes takes a token."""
    game, hand = require_hand(table)
    _validate_round(hand, entry)
    yeses = entry.yes + entry.challengers
    next_stage = _after_round(hand)

    if len(yeses) > 1:
        payments = _side_payments(yeses, entry.winners, game.stake)
        nets = add_amounts(table.nets, balances_of(payments))
        after = table._replace(nets=nets, hand=next_stage)
        return Step(entry, table, after, side_payments=payments)

    player = yeses[0] if yeses else None
    is_denied_token = player == hand.last_to_declare and not game.rules.last_yes_token
    if player is None or is_denied_token:
        return Step(entry, table, table._replace(hand=next_stage))

    game = game._replace(tokens=add_amounts(game.tokens, {player: 1}))
    if game.tokens[player] < game.rules.tokens_to_win:
        return Step(entry, table, table._replace(game=game, hand=next_stage), token=player)

    # The winning token takes the pot at once, whatever the stage.
    payouts = {player: game.pot}
    after = finish_game(table, FinishedGame(game, winner=player), payouts)
    return Step(entry, table, after, token=player, payouts=payouts)


def end_hand(table: Table, entry: EndHand) -> Step:
    """End a spoiled hand early. Its antes and finished rounds stand."""
    require_hand(table)
    return Step(entry, table, table._replace(hand=None))


def _antes_due(game: Game, players: Sequence[str]) -> dict[str, int]:
    """What each player puts in at the next deal: the ante, and any catching up."""
    antes = dict.fromkeys(players, game.rules.ante)
    if game.rules.catch_up:
        most_paid = max(game.antes.values(), default=0)
        for name in players:
            antes[name] += most_paid - game.antes.get(name, 0)
    return antes


def _after_round(hand: Hand) -> Hand | None:
    """The hand at its next stage, or None if this stage was its last."""
    if hand.stage == STAGES[-1]:
        return None
    return hand._replace(rounds=hand.rounds + 1)


def _side_payments(
    yeses: Sequence[str], winners: Sequence[str], stake: int
) -> tuple[SidePayment, ...]:
    """The payments of a showdown: each loser pays each winner the stake."""
    losers = [name for name in yeses if name not in winners]
    return tuple(SidePayment(loser, winner, stake) for loser in losers for winner in winners)


def _validate_round(hand: Hand, entry: Round) -> None:
    """Refuse a round whose yeses, challengers or winners are impossible in this hand."""
    yeses = entry.yes + entry.challengers
    for name in yeses:
        if name not in hand.players:
            raise Refusal(f"{name} is not in this hand.")
    require_each_once(yeses, "the yeses")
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
    require_each_once(entry.winners, "the winners")
