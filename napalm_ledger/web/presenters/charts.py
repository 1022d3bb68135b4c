"""The geometry of the SVG charts."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from django.utils.text import Truncator

from napalm_ledger.books.models import Player
from napalm_ledger.engine.rules import STAGES
from napalm_ledger.engine.story import GameStory

MOST_POINTS = 40
MOST_POINTS_IN_A_NIGHT = 100  # One hand can turn a night, so a usual night shows every one.
MOST_LINES = Player.COLOURS
# The plot's edges, in the units of the view box in templates/charts/lines.html.
_LEFT, _RIGHT, _TOP, _BOTTOM = 84, 650, 16, 350
_LABEL_HEIGHT = 22
# The same for templates/charts/race.html.
_START, _FINISH, _LANE = 128, 462, 28


class Tick(NamedTuple):
    at: int
    label: str


class Curve(NamedTuple):
    player: Player
    label: str
    final: str
    points: str
    end_y: int
    label_y: int


class LineChart(NamedTuple):
    curves: list[Curve]
    levels: list[Tick]
    zero: int
    moments: list[Tick]
    rows: list[tuple[str, list[str]]]  # The same data, for a table.
    is_thinned: bool
    left_out: int


class Lane(NamedTuple):
    name: str
    colour: int
    label: str
    y: int
    tokens: list[Tick]
    hands: str
    won: bool


class Race(NamedTuple):
    lanes: list[Lane]
    hands: list[Tick]
    height: int


def lines(
    moments: Sequence[str],
    nets: Mapping[Player, Sequence[int]],
    show: Callable[[int], str],
    most_points: int = MOST_POINTS,
) -> LineChart | None:
    """Of many players, those furthest from zero. Of many moments, some evenly spaced."""
    if len(moments) < 2 or not nets:
        return None
    kept = _evenly(len(moments), most_points)
    players = sorted(nets, key=lambda player: -abs(nets[player][-1]))[:MOST_LINES]
    players.sort(key=lambda player: (-nets[player][-1], player.key))
    values = [[nets[player][at] for at in kept] for player in players]
    levels = _round_levels(min(0, *map(min, values)), max(0, *map(max, values)))

    def x(at: int) -> int:
        return _LEFT + (_RIGHT - _LEFT) * at // (len(moments) - 1)

    def y(value: int) -> int:
        return _BOTTOM - (_BOTTOM - _TOP) * (value - levels[0]) // (levels[-1] - levels[0])

    xs, label_ys = [x(at) for at in kept], _spread([y(row[-1]) for row in values])
    curves = [
        Curve(
            player=player,
            label=Truncator(player.name).chars(14),
            final=show(row[-1]),
            points=" ".join([f"{at},{y(value)}" for at, value in zip(xs, row, strict=True)]),
            end_y=y(row[-1]),
            label_y=label_y,
        )
        for player, row, label_y in zip(players, values, label_ys, strict=True)
    ]
    return LineChart(
        curves=curves,
        levels=[Tick(y(level), show(level).removesuffix(".00")) for level in levels],
        zero=y(0),
        moments=[Tick(x(at), moments[at]) for at in _evenly(len(moments), 4)],
        rows=[(moments[at], [show(row[i]) for row in values]) for i, at in enumerate(kept)],
        is_thinned=len(kept) < len(moments),
        left_out=len(nets) - len(players),
    )


def race(story: GameStory, players: Mapping[str, Player]) -> Race:
    rounds = max(story.game.hands, 1) * len(STAGES)

    def x(hand: int, stage: int) -> int:
        return _START + (_FINISH - _START) * ((hand - 1) * len(STAGES) + stage) // rounds

    lanes = [
        Lane(
            name=name,
            colour=players[name].colour,
            label=Truncator(name).chars(13),
            y=_LANE * row + _LANE // 2,
            tokens=[Tick(x(*taken), str(number)) for number, taken in enumerate(tokens, 1)],
            hands=", ".join(str(hand or "carried") for hand, _ in tokens),
            won=bool(story.finished and story.finished.winner == name),
        )
        for row, (name, tokens) in enumerate(story.race.items())
    ]
    labelled = range(1, story.game.hands + 1, story.game.hands // 13 + 1)
    hands = [Tick(x(hand, 2), str(hand)) for hand in labelled]
    return Race(lanes, hands, _LANE * (len(lanes) + 1))


def _evenly(total: int, most: int) -> list[int]:
    """Indexes that include the first and the last."""
    if total <= most:
        return list(range(total))
    return [at * (total - 1) // (most - 1) for at in range(most)]


def _round_levels(lowest: int, highest: int) -> range:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if highest - lowest <= 7 * step)
    return range(lowest // step * step, max(highest, lowest + 1) + step, step)


def _spread(wanted: list[int]) -> list[int]:
    """Push labels apart, first down the chart and then back up into it."""
    placed = list(wanted)
    for at in range(1, len(placed)):
        placed[at] = max(placed[at], placed[at - 1] + _LABEL_HEIGHT)
    return [min(y, _BOTTOM - _LABEL_HEIGHT * (len(placed) - at)) for at, y in enumerate(placed, 1)]
