"""Where everything goes in the picture of a night. It is 1,080 wide, and as tall as it needs."""

from math import ceil
from typing import NamedTuple

from napalm_ledger.books.seasons import Calendar
from napalm_ledger.books.statistics.league import league_of
from napalm_ledger.engine.names import join_with_and
from napalm_ledger.engine.words import ordinal

from .night import NightStanding, NightStory

MOST_MOMENTS = 3
_COLUMNS = 2  # Of standings.
_CHART_SCALE = 1.5  # As in the template.

# In pixels, from the top of the picture down.
_HEADER_HEIGHT = 340
_GAP_BELOW_CHART = 40
_LEFT_MARGIN = 64
_COLUMN_WIDTH = 500
_ROW_HEIGHT = 80
_GAP_ABOVE_DIVIDER = 24
_GAP_BELOW_DIVIDER = 56
_PARAGRAPH_HEIGHT = 100
_BOTTOM_MARGIN = 44


class Paragraph(NamedTuple):
    title: str
    text: str


class PositionedStanding(NamedTuple):
    x: int
    y: int
    standing: NightStanding


class PositionedParagraph(NamedTuple):
    y: int
    title: str
    text: str


class RecapLayout(NamedTuple):
    standings: list[PositionedStanding]
    divider_y: int
    paragraphs: list[PositionedParagraph]
    height: int


def recap_layout(story: NightStory) -> RecapLayout:
    """Position the standings below the chart, and the moments and the season below those."""
    standings_top = _HEADER_HEIGHT
    if story.chart:
        standings_top += int(story.chart.height * _CHART_SCALE) + _GAP_BELOW_CHART

    rows = ceil(len(story.standings) / _COLUMNS)
    standings = []
    for index, standing in enumerate(story.standings):
        column, row = divmod(index, rows)
        x = _LEFT_MARGIN + _COLUMN_WIDTH * column
        y = standings_top + _ROW_HEIGHT * row + _ROW_HEIGHT // 2
        standings.append(PositionedStanding(x, y, standing))

    divider_y = standings_top + _ROW_HEIGHT * rows + _GAP_ABOVE_DIVIDER
    paragraphs = []
    for index, paragraph in enumerate(_paragraphs(story)):
        y = divider_y + _GAP_BELOW_DIVIDER + _PARAGRAPH_HEIGHT * index
        paragraphs.append(PositionedParagraph(y, paragraph.title, paragraph.text))

    height = divider_y + _PARAGRAPH_HEIGHT * len(paragraphs) + _BOTTOM_MARGIN
    return RecapLayout(standings, divider_y, paragraphs, height)


def _paragraphs(story: NightStory) -> list[Paragraph]:
    paragraphs = [Paragraph(moment.title, moment.text) for moment in story.moments[:MOST_MOMENTS]]
    if season := _season_paragraph(story):
        paragraphs.append(season)
    return paragraphs


def _season_paragraph(story: NightStory) -> Paragraph | None:
    """Say who led the season after this night, and who climbed most. None on its first night."""
    night = story.book.night
    if not story.with_history or not night.closed or night.binned:
        return None
    league = league_of(Calendar().on(night.date), up_to=night)
    if league.nights < 2:
        return None
    leaders = join_with_and(player.name for player in league.leaders)
    verb = "leads" if len(league.leaders) == 1 else "lead"
    text = f"{leaders} {verb} with {league.scope.format_amount(league.standings[0].net)}"
    climber = max(league.standings, key=lambda standing: standing.move)
    played_this_night = climber.player.name in story.accounts
    if climber.move > 0 and climber.rank > 1 and played_this_night:
        text += f", and {climber.player.name} climbs to {ordinal(climber.rank)}"
    return Paragraph(f"The standings: {league.season.name}", text)
