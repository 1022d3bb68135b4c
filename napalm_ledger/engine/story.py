"""What is worth retelling about a night."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from .breakdown import break_down
from .entries import Deal, StartGame
from .names import join_with_and
from .table import FinishedGame, Game, Step


class GameStory(NamedTuple):
    game: Game  # As it stood at its end, or stands now.
    finished: FinishedGame | None
    steps: Sequence[Step]

    @property
    def nets(self) -> dict[str, int]:
        """What each player won or lost by this game's play, best first."""
        nets = {name: part.net - part.transfers for name, part in break_down(self.steps).items()}
        return dict(sorted(nets.items(), key=lambda item: -item[1]))


class HandStory(NamedTuple):
    game: int
    number: int
    span: range  # Of the night's steps, from its deal up to whatever is dealt or started next.


class TurningPoint(NamedTuple):
    title: str
    text: str
    game: int
    hand: int


def split_into_games(steps: Sequence[Step]) -> list[GameStory]:
    played: list[list[Step]] = []
    for step in steps:
        if isinstance(step.entry, StartGame):
            played.append([step])
        elif step.before.game:
            played[-1].append(step)
    return [
        GameStory(game, part[-1].finished, part)
        for part in played
        if (game := part[-1].after.latest_game)
    ]


def latest_game(steps: Sequence[Step]) -> GameStory | None:
    starts = (at for at in reversed(range(len(steps))) if isinstance(steps[at].entry, StartGame))
    return next((split_into_games(steps[start:])[0] for start in starts), None)


def split_into_hands(steps: Sequence[Step]) -> list[HandStory]:
    breaks = [at for at, step in enumerate(steps) if isinstance(step.entry, Deal | StartGame)]
    return [
        HandStory(game.number, game.hands, range(start, stop))
        for start, stop in pairwise([*breaks, len(steps)])
        if isinstance(steps[start].entry, Deal) and (game := steps[start].after.game)
    ]


def nets_by_hand(steps: Sequence[Step]) -> list[Mapping[str, int]]:
    """Everyone's net at the start, and then as each hand left it."""
    ends = [hand.span.stop for hand in split_into_hands(steps)][:-1]
    return [{}, *(steps[end - 1].after.nets for end in [*ends, len(steps)] if steps)]


def snatched_from(step: Step) -> list[str]:
    """Whoever was one token from the pot that this round won."""
    game = step.before.game
    if not (game and step.token and step.payouts):
        return []
    return [name for name in game.tokens if name != step.token and game.is_one_from_the_pot(name)]


def turning_points(steps: Sequence[Step], show: Callable[[int], str]) -> list[TurningPoint]:
    """The biggest of each kind, and of equals the first. `show` words a number of chips."""
    showdowns = [step for step in steps if step.side_payments]
    pots = [step for step in steps if step.token and step.payouts]
    showdown = max(showdowns, key=_moved, default=None)
    tie = max((step for step in showdowns if _winners(step)[1:]), key=_moved, default=None)
    pot = max(pots, key=lambda step: step.before.pot, default=None)
    snatch = max(filter(snatched_from, pots), key=lambda step: step.before.pot, default=None)
    told = []
    if showdown:
        winner_names = join_with_and(_winners(showdown))
        text = f"{winner_names} took {show(_moved(showdown))} from {_losers(showdown)}"
        told.append(("Biggest showdown", text, showdown))
    if pot and pot is not snatch:
        told.append(("Biggest pot", f"{pot.token} took {show(pot.before.pot)}", pot))
    if snatch:
        short = join_with_and(snatched_from(snatch))
        text = f"{snatch.token} took {show(snatch.before.pot)}, with {short} one token short"
        told.append(("Biggest pot, snatched" if snatch is pot else "Pot snatched", text, snatch))
    if tie and tie is not showdown:
        winners, stake = _winners(tie), tie.side_payments[0].chips
        cost = f"{show(stake * len(winners))}, not {show(stake)}"
        text = f"{join_with_and(winners)} tied, so it cost {_losers(tie)} {cost}"
        told.append(("Doubled payout" if len(winners) == 2 else "Multiplied payout", text, tie))
    return [
        TurningPoint(title, text, game.number, game.hands)
        for title, text, step in told
        if (game := step.before.game)
    ]


def _winners(step: Step) -> list[str]:
    return list(dict.fromkeys(payment.payee for payment in step.side_payments))


def _losers(step: Step) -> str:
    return join_with_and(dict.fromkeys(payment.payer for payment in step.side_payments))


def _moved(step: Step) -> int:
    return sum(payment.chips for payment in step.side_payments)
