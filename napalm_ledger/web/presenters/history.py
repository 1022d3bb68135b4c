"""Nights in a list, read from the stored totals in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from napalm_ledger.books.models import Attendance, Debt, JournalLine, Night, Payment, Result
from napalm_ledger.engine import money

from .settlement import state_of


class NightRow(NamedTuple):
    night: Night
    players: list[str]
    pots: list[str]
    best: list[str]  # The biggest winner, or those who tied for it.
    best_net: str
    state: str  # Of its debts. Empty while some are unpaid.


class _Result(NamedTuple):
    name: str
    chips: int | None
    money: int | None
    pots: int

    @property
    def net(self) -> int:
        return (self.chips or 0) if self.money is None else self.money


def night_rows(chosen: Iterable[Night]) -> list[NightRow]:
    nights = list(chosen)
    ids = [night.pk for night in nights]
    results: defaultdict[int, list[_Result]] = defaultdict(list)
    stored = Result.objects.filter(night__in=ids).order_by("player__key")
    for pk, *result in stored.values_list("night", "player__name", "chips", "money", "pots"):
        results[pk].append(_Result._make(result))
    present: defaultdict[int, list[str]] = defaultdict(list)
    uncounted = [pk for pk in ids if pk not in results]
    joins = JournalLine.objects.filter(night__in=uncounted, in_force=True, type="join")
    joined = {int(entry["player"]) for entry in joins.values_list("entry", flat=True)}
    attendance = Attendance.objects.filter(pk__in=joined).order_by("pk")
    for pk, name in attendance.values_list("night", "player__name"):
        present[pk].append(name)
    owing = set(Debt.objects.filter(night__in=ids).due().values_list("night", flat=True))
    kinds: defaultdict[int, list[str]] = defaultdict(list)
    for pk, kind in Payment.objects.standing().filter(night__in=ids).values_list("night", "kind"):
        kinds[pk].append(kind)
    states = {pk: state_of(kinds[pk]).replace("Paid", "Settled") for pk in ids if pk not in owing}
    return [_row(n, results[n.pk], present[n.pk], states.get(n.pk, "")) for n in nights]


def _row(night: Night, results: list[_Result], present: list[str], state: str) -> NightRow:
    top = max((result.net for result in results), default=0)
    for_money = any(result.money is not None for result in results)
    most_pots = sorted((result for result in results if result.pots), key=lambda r: -r.pots)
    return NightRow(
        night=night,
        players=[result.name for result in results] or present,
        pots=[f"{r.name} ×{r.pots}" if r.pots > 1 else r.name for r in most_pots],
        best=[result.name for result in results if result.net == top > 0],
        best_net=(
            money.formatted(top, night.currency, signed=True)
            if for_money
            else f"{money.chips(top, signed=True)} chips"
        ),
        state=state,
    )
