"""What is worth retelling about a night."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .breakdown import break_down
from .entries import Deal, Round, StartGame
from .money import chips
from .names import listed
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

    @property
    def race(self) -> dict[str, list[tuple[int, int]]]:
        """The hand and stage of each player's tokens. Carried ones are from hand 0."""
        opening = self.steps[0].after
        race = {name: [(0, 3)] * opening.tokens(name) for name in self.game.antes}
        for step in self.steps:
            if step.token and step.before.game and step.before.hand:
                race[step.token].append((step.before.game.hands, step.before.hand.stage.number))
        return race


class TurningPoint(NamedTuple):
    title: str
    text: str
    game: int
    hand: int


def games(steps: Sequence[Step]) -> list[GameStory]:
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
    return next((games(steps[start:])[0] for start in starts), None)


def nets_by_hand(steps: Sequence[Step]) -> list[tuple[str, dict[str, int]]]:
    """Everyone's net at the start, and then as each hand left it."""
    points: list[tuple[str, dict[str, int]]] = [("Start", {})] if steps else []
    for step in steps:
        if isinstance(step.entry, Deal) and step.after.game:
            points.append((f"Game {step.after.game.number}, hand {step.after.game.hands}", {}))
        elif len(points) == 1 and any(step.after.nets.values()):
            points.append(("Before the first hand", {}))
        points[-1][1].update(step.after.nets)
    return points


def turning_points(steps: Sequence[Step]) -> Iterator[TurningPoint]:
    biggest = max(steps, key=_moved, default=None)
    for step in steps:
        entry, game = step.entry, step.before.game
        if not game or not isinstance(entry, Round):
            continue
        where = game.number, game.hands
        losers = listed(dict.fromkeys(payment.payer for payment in step.side_payments))
        if step is biggest and step.side_payments:
            text = f"{listed(entry.winners)} took {chips(_moved(step))} from {losers}."
            yield TurningPoint("Biggest showdown", text, *where)
        if step.side_payments and len(entry.winners) > 1:
            cost = chips(game.stake * len(entry.winners))
            text = f"{listed(entry.winners)} tied, so it cost {losers} {cost}, not {game.stake:,}."
            title = "Doubled payout" if len(entry.winners) == 2 else "Multiplied payout"
            yield TurningPoint(title, text, *where)
        close = [n for n in game.tokens if n != step.token and game.is_one_from_the_pot(n)]
        if step.payouts and close:
            text = f"{step.token} took {chips(game.pot)}, with {listed(close)} one token short."
            yield TurningPoint("Pot snatched", text, *where)


def _moved(step: Step) -> int:
    return sum(payment.chips for payment in step.side_payments)
