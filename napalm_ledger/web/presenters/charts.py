"""The geometry of a chart. Heights are in pixels, and widths in percent, so it fits any screen."""

from collections.abc import Callable, Mapping, Sequence
from itertools import count
from typing import NamedTuple

from napalm_ledger.books.models import Player

MOST_POINTS = 40
MOST_POINTS_IN_A_NIGHT = 100  # One hand can turn a night, so a usual night shows every one.
MOST_LINES = Player.COLOURS
FACE = 26
_TOP, _PLOT = 14, 262


class Moment(NamedTuple):
    label: str
    link: str = ""


class Level(NamedTuple):
    y: int
    label: str


class Point(NamedTuple):
    """A moment that is drawn, and the band before it that a tap can land on."""

    moment: Moment
    start: str
    width: str
    figures: list[str]


class Curve(NamedTuple):
    player: Player
    points: str
    end_y: int
    face_y: int


class LineChart(NamedTuple):
    curves: list[Curve]
    levels: list[Level]
    zero: int
    height: int
    points: list[Point]
    is_thinned: bool
    left_out: int


def lines(
    moments: Sequence[Moment],
    nets: Mapping[Player, Sequence[int]],
    show: Callable[[int], str],
    most_points: int = MOST_POINTS,
) -> LineChart | None:
    """Of many players, those furthest from zero. Of many moments, some evenly spaced."""
    if len(moments) < 2 or not nets:
        return None
    kept = _evenly(len(moments), most_points)
    players = sorted(nets, key=lambda player: -abs(nets[player][-1]))[:MOST_LINES]
    players.sort(key=lambda player: (-nets[player][-1], player.sort_key))
    values = [[nets[player][at] for at in kept] for player in players]
    levels = _round_levels(min(0, *map(min, values)), max(0, *map(max, values)))
    bottom = _TOP + max(_PLOT, FACE * (len(players) - 1))

    def y(value: int) -> int:
        return bottom - (bottom - _TOP) * (value - levels[0]) // (levels[-1] - levels[0])

    xs = [round(100 * at / (len(moments) - 1), 2) for at in kept]
    face_ys = _spread([y(row[-1]) for row in values], bottom)
    curves = [
        Curve(player, " ".join(map("{},{}".format, xs, map(y, row))), y(row[-1]), face_y)
        for player, row, face_y in zip(players, values, face_ys, strict=True)
    ]
    points = [
        Point(moments[at], f"{start}%", f"{end - start:.2f}%", list(map(show, figures)))
        for at, start, end, *figures in zip(kept, [0, *xs[:-1]], xs, *values, strict=True)
    ]
    return LineChart(
        curves=curves,
        levels=[Level(y(level), show(level).removesuffix(".00")) for level in levels],
        zero=y(0),
        height=bottom + _TOP,
        points=points,
        is_thinned=len(kept) < len(moments),
        left_out=len(nets) - len(players),
    )


def _evenly(total: int, most: int) -> list[int]:
    """Indexes that include the first and the last."""
    if total <= most:
        return list(range(total))
    return [at * (total - 1) // (most - 1) for at in range(most)]


def _round_levels(lowest: int, highest: int) -> range:
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step = next(step for step in steps if highest - lowest <= 7 * step)
    return range(lowest // step * step, max(highest, lowest + 1) + step, step)


def _spread(wanted: list[int], bottom: int) -> list[int]:
    """Push faces apart, first down the chart and then back up into it."""
    placed = list(wanted)
    for at in range(1, len(placed)):
        placed[at] = max(placed[at], placed[at - 1] + FACE)
    return [min(y, bottom - FACE * (len(placed) - at)) for at, y in enumerate(placed, 1)]
