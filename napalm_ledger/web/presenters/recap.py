"""Where everything goes in the picture of a night. It is 1,080 wide, and as tall as it needs."""

from itertools import count
from typing import Any

from napalm_ledger.books.seasons import Calendar
from napalm_ledger.books.statistics.league import league_of
from napalm_ledger.engine.names import join_with_and
from napalm_ledger.engine.words import ordinal

from .night import NightStory

MOST_MOMENTS = 3
_HEAD, _ROW, _LINE, _MARGIN = 340, 80, 100, 64
_CHART_SCALE = 1.5  # As in the template.


def layout(told: NightStory) -> dict[str, Any]:
    top = _HEAD + (int(told.chart.height * _CHART_SCALE) + 40 if told.chart else 0)
    down = (len(told.standings) + 1) // 2
    places = [
        (_MARGIN + 500 * (at // down), top + _ROW * (at % down) + _ROW // 2, placed)
        for at, placed in enumerate(told.standings)
    ]
    rule = top + _ROW * down + 24
    said = [moment[:2] for moment in told.moments[:MOST_MOMENTS]] + _season(told)
    lines = [(y, *line) for y, line in zip(count(rule + 56, _LINE), said, strict=False)]
    return {"places": places, "rule": rule, "lines": lines, "height": rule + _LINE * len(said) + 44}


def _season(told: NightStory) -> list[tuple[str, str]]:
    """As it stood after this night."""
    night = told.book.night
    if not (told.with_history and night.closed) or night.binned:
        return []
    league = league_of(Calendar().on(night.date), up_to=night)
    if league.nights < 2:
        return []
    leaders = league.leaders
    text = f"{join_with_and(player.name for player in leaders)} lead{'' if leaders[1:] else 's'}"
    text += f" with {league.scope.format_amount(league.standings[0].net)}"
    climber = max(league.standings, key=lambda place: place.move)
    if climber.move > 0 and climber.rank > 1 and climber.player.name in told.accounts:
        text += f", and {climber.player.name} climbs to {ordinal(climber.rank)}"
    return [(f"The standings: {league.season.name}", text)]
