"""Nights in a list, read from the stored totals in a fixed number of queries."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from napalm_ledger.books.models import Attendance, Debt, JournalLine, Night, Payment, Player, Result
from napalm_ledger.engine import money
from napalm_ledger.engine.words import pluralize

from .settlement import state_of


class NightRow(NamedTuple):
    night: Night
    players: list[Player]  # From the biggest winner down.
    leads: list[Player]  # The biggest winner or winners, or the player whose list this is.
    net: int
    figure: str
    state: str  # Of its debts. Empty while some are unpaid.
    unaccounted: int


def night_rows(chosen: Iterable[Night], whose: Player | None = None) -> list[NightRow]:
    nights, players = list(chosen), Player.objects.in_bulk()
    ids = [night.pk for night in nights]
    nets: defaultdict[int, dict[Player, int]] = defaultdict(dict)
    for_money = set()
    results = Result.objects.filter(night__in=ids)
    for pk, player, chips, won in results.values_list("night", "player", "chips", "money"):
        nets[pk][players[player]] = (chips or 0) if won is None else won
        for_money |= set() if won is None else {pk}
    joins = JournalLine.objects.filter(night__in=set(ids) - set(nets), in_force=True, type="join")
    joined = {str(entry.get("player")) for entry in joins.values_list("entry", flat=True)}
    present = Attendance.objects.filter(pk__in=filter(str.isdigit, joined))
    for pk, player in present.values_list("night", "player"):
        nets[pk][players[player]] = 0
    owing = set(Debt.objects.filter(night__in=ids).due().values_list("night", flat=True))
    kinds: defaultdict[int, list[str]] = defaultdict(list)
    for pk, kind in Payment.objects.in_force().filter(night__in=ids).values_list("night", "kind"):
        kinds[pk].append(kind)
    states = {pk: state_of(kinds[pk]).replace("Paid", "Settled") for pk in ids if pk not in owing}
    return [_row(n, nets[n.pk], n.pk in for_money, states.get(n.pk, ""), whose) for n in nights]


def _row(
    night: Night, nets: dict[Player, int], for_money: bool, state: str, whose: Player | None
) -> NightRow:
    players = sorted(nets, key=lambda player: (-nets[player], player.sort_key))
    net = max(nets.values(), default=0)
    leads = [player for player in players if nets[player] == net > 0]
    if whose in nets and night.closed and not night.binned:
        net, leads = nets[whose], [whose]
    in_chips = ("+" if net > 0 else money.MINUS if net else "") + pluralize(abs(net), "chip")
    figure = money.format_money(net, night.currency, signed=True) if for_money else in_chips
    return NightRow(night, players, leads, net, figure, state, -sum(nets.values()))
