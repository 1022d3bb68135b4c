"""A player in a sentence or two: rank, form and style."""

from collections.abc import Sequence
from itertools import pairwise

from napalm_ledger.books.statistics.habits import StageHabit
from napalm_ledger.books.statistics.leaderboard import Standing
from napalm_ledger.books.statistics.league import FORM_NIGHTS, rank_by_net
from napalm_ledger.books.statistics.rates import Rate
from napalm_ledger.engine.words import ordinal

FEWEST_ROUNDS = 30
NOTICEABLE = 3  # Points of percentage.


def rank_and_form(standing: Standing, table: Sequence[Standing], running: Sequence[int]) -> str:
    nets = {other.player: other.net for other in table if other.net is not None}
    if standing.net is None:
        return ""
    rank = f"{ordinal(rank_by_net(nets)[standing.player])} of {len(nets)}"
    ups = [after > before for before, after in pairwise(running)][-FORM_NIGHTS:]
    if len(ups) == 1:
        return f"{rank}, after one night."
    return f"{rank}, and up on {sum(ups) or 'none'} of the last {len(ups)} nights."


def style(habits: Sequence[StageHabit], usual: Rate) -> str:
    own = Rate(sum(h.yeses.hits for h in habits), sum(h.yeses.tries for h in habits))
    if own.tries < FEWEST_ROUNDS:
        return ""
    gap = (own.percent or 0) - (usual.percent or 0)
    nerve = "about as often as the rest"
    if abs(gap) >= NOTICEABLE:
        nerve = "more often than most" if gap > 0 else "less often than most"
    ranked = [habit for habit in habits if habit.showdowns.percent]
    best = max(ranked, key=lambda habit: habit.showdowns.percent or 0, default=None)
    return f"Says yes {nerve}{f', and does best at {best.stage.name}' if best else ''}."
