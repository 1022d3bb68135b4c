"""How each player's net came about."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from .entries import EndGame, Transfer
from .table import Step


@dataclass(slots=True)
class Breakdown:
    """The parts of one player's net, in signed chips. A refund goes under antes, not pots."""

    antes: int = 0
    side_payments: int = 0
    pots: int = 0
    transfers: int = 0
    counts: int = 0

    @property
    def by_play(self) -> int:
        """What the recorded play alone came to."""
        return self.antes + self.side_payments + self.pots

    @property
    def net(self) -> int:
        return self.by_play + self.transfers + self.counts


def break_down(steps: Iterable[Step]) -> defaultdict[str, Breakdown]:
    """Split each player's net into antes, side payments, pots, transfers and counts."""
    breakdowns: defaultdict[str, Breakdown] = defaultdict(Breakdown)
    for step in steps:
        for name, chips in step.antes.items():
            breakdowns[name].antes -= chips
        for payment in step.side_payments:
            breakdowns[payment.payer].side_payments -= payment.chips
            breakdowns[payment.payee].side_payments += payment.chips
        for name, chips in step.payouts.items():
            if _refunds_antes(step):
                breakdowns[name].antes += chips
            else:
                breakdowns[name].pots += chips
        for name, chips in step.count_adjustments.items():
            breakdowns[name].counts += chips
        if isinstance(step.entry, Transfer):
            breakdowns[step.entry.payer].transfers -= step.entry.chips
            breakdowns[step.entry.payee].transfers += step.entry.chips
    return breakdowns


def _refunds_antes(step: Step) -> bool:
    return isinstance(step.entry, EndGame) and step.entry.pot.gives_antes_back
