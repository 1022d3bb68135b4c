"""Records. Of equal ones, the earliest stands."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from napalm_ledger.engine.words import pluralize

from ..models import Highlight, Night, Player, Result
from .scope import CHIPS, Scope

Kind = Highlight.Kind


class Best(NamedTuple):
    title: str
    figure: str
    player: Player
    night: Night
    game: int | None = None
    hand: int | None = None


def best_and_worst_nights(scope: Scope, only: Player | None = None) -> list[Best]:
    results = Result.objects.filter(scope.in_dates, scope.in_unit, Q(player=only) if only else Q())
    orders = {"Best night": f"-{scope.field}", "Worst night": scope.field}
    firsts = {title: _first_id(results, order) for title, order in orders.items()}
    found = Result.objects.select_related("player", "night").in_bulk(firsts.values())
    return [
        Best(title, scope.show(getattr(best, scope.field)), best.player, best.night)
        for title, pk in firsts.items()
        if (best := found.get(pk))
    ]


def records(scope: Scope) -> list[Best]:
    in_dates = Highlight.objects.filter(scope.in_dates)
    in_unit = in_dates.filter(scope.in_unit)
    firsts = [
        _first_id(in_dates.filter(kind=kind), "-hand")
        if kind == Kind.LONGEST
        else _first_id(in_unit.filter(kind=kind), f"-{scope.field}")
        for kind in Kind
    ]
    found = Highlight.objects.select_related("player", "night").in_bulk(firsts)
    hands = [_record(found[pk], scope) for pk in firsts if pk in found]
    return hands + best_and_worst_nights(scope)


def is_record_showdown(night: Night) -> bool:
    """Whether somebody won more in one round than anyone had on any earlier night."""
    scope = Scope(night.currency if night.chip_value else CHIPS, last=night.date)
    wins = Highlight.objects.filter(scope.in_dates, scope.in_unit, kind=Kind.WIN)
    best_first = wins.order_by(f"-{scope.field}", "night__date", "night")
    nights = list(best_first.values_list("night", flat=True)[:2])
    return len(nights) == 2 and nights[0] == night.pk


def _first_id(totals: QuerySet[Result] | QuerySet[Highlight], order: str) -> int | None:
    """The id alone: sorting whole rows, with their nights and players, is far slower."""
    return totals.order_by(order, "night__date", "pk").values_list("pk", flat=True).first()


def _record(best: Highlight, scope: Scope) -> Best:
    if best.kind == Kind.LONGEST:
        figure = pluralize(best.hand, "hand")
    else:
        figure = scope.show(getattr(best, scope.field) * (-1 if best.kind == Kind.LOSS else 1))
    return Best(Kind(best.kind).label, figure, best.player, best.night, best.game, best.hand)
