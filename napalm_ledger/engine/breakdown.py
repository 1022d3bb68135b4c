"""How each player's net came about."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from .entries import Transfer
from .table import Step


@dataclass(slots=True)
class Breakdown:
    """Signed chips, which sum to the net. A refund counts against antes, not as a pot."""

    antes: int = 0
    side_payments: int = 0
    pots: int = 0
    transfers: int = 0

    @property
    def net(self) -> int:
        return self.antes + self.side_payments + self.pots + self.transfers


def break_down(steps: Iterable[Step]) -> defaultdict[str, Breakdown]:
    parts: defaultdict[str, Breakdown] = defaultdict(Breakdown)
    for step in steps:
        for name, chips in step.antes.items():
            parts[name].antes -= chips
        for payer, payee, chips in step.side_payments:
            parts[payer].side_payments -= chips
            parts[payee].side_payments += chips
        for name, chips in step.payouts.items():
            if step.finished and step.finished.fate and step.finished.fate.gives_antes_back:
                parts[name].antes += chips
            else:
                parts[name].pots += chips
        if isinstance(step.entry, Transfer):
            parts[step.entry.payer].transfers -= step.entry.chips
            parts[step.entry.payee].transfers += step.entry.chips
    return parts
