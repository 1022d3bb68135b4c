"""A player in a sentence or two: rank, form and style."""

from collections.abc import Sequence
from itertools import pairwise

from napalm_ledger.books.statistics.habits import StageHabit
from napalm_ledger.books.statistics.leaderboard import Standing
from napalm_ledger.books.statistics.league import FORM_NIGHTS, rank_by_net
from napalm_ledger.books.statistics.rates import Rate
from napalm_ledger.engine.words import ordinal

FEWEST_ROUNDS_FOR_A_STYLE = 30
NOTICEABLE_PERCENTAGE_POINTS = 3


def describe_rank_and_form(
    standing: Standing, leaderboard: Sequence[Standing], running_net: Sequence[int]
) -> str:
    """Say, for example, “2nd of 6, and up on 3 of the last 5 nights.”"""
    if standing.net is None:
        return ""
    nets = {other.player: other.net for other in leaderboard if other.net is not None}
    rank = f"{ordinal(rank_by_net(nets)[standing.player])} of {len(nets)}"
    results = [after - before for before, after in pairwise(running_net)]
    recent_results = results[-FORM_NIGHTS:]
    if len(recent_results) == 1:
        return f"{rank}, after one night."
    nights_up = sum(result > 0 for result in recent_results)
    return f"{rank}, and up on {nights_up or 'none'} of the last {len(recent_results)} nights."


def describe_style(habits: Sequence[StageHabit], group_yes_rate: Rate) -> str:
    """Say how readily the player says yes, and at which stage they win most showdowns."""
    own_yes_rate = Rate(
        hits=sum(habit.yeses.hits for habit in habits),
        tries=sum(habit.yeses.tries for habit in habits),
    )
    if own_yes_rate.tries < FEWEST_ROUNDS_FOR_A_STYLE:
        return ""
    difference = (own_yes_rate.percent or 0) - (group_yes_rate.percent or 0)
    if difference >= NOTICEABLE_PERCENTAGE_POINTS:
        how_often = "more often than most"
    elif difference <= -NOTICEABLE_PERCENTAGE_POINTS:
        how_often = "less often than most"
    else:
        how_often = "about as often as the rest"
    with_wins = [habit for habit in habits if habit.showdowns.percent]
    if not with_wins:
        return f"Says yes {how_often}."
    best = max(with_wins, key=lambda habit: habit.showdowns.percent or 0)
    return f"Says yes {how_often}, and does best at {best.stage.name}."
