"""Records. Of equal ones, the earliest stands."""

from typing import NamedTuple

from django.db.models import Q

from napalm_ledger.engine.words import counted

from ..models import Highlight, Night, Player, Result
from .scope import Scope


class Best(NamedTuple):
    title: str
    figure: str
    player: Player
    night: Night
    game: int | None = None
    hand: int | None = None


def best_and_worst_nights(scope: Scope, only: Player | None = None) -> list[Best]:
    results = Result.objects.filter(scope.in_dates, scope.in_unit, Q(player=only) if only else Q())
    found = []
    for title, order in (("Best night", f"-{scope.field}"), ("Worst night", scope.field)):
        ranked = results.order_by(order, "night__date", "pk").values("pk")[:1]
        for result in Result.objects.filter(pk=ranked).select_related("player", "night"):
            figure = scope.show(getattr(result, scope.field))
            found.append(Best(title, figure, result.player, result.night))
    return found


def records(scope: Scope) -> list[Best]:
    found = []
    for kind in Highlight.Kind:
        is_length = kind == Highlight.Kind.LONGEST
        field, which = ("hand", Q()) if is_length else (scope.field, scope.in_unit)
        candidates = Highlight.objects.filter(scope.in_dates, which, kind=kind)
        ranked = candidates.order_by(f"-{field}", "night__date", "pk").values("pk")[:1]
        for best in Highlight.objects.filter(pk=ranked).select_related("player", "night"):
            size = getattr(best, field) * (-1 if kind == Highlight.Kind.LOSS else 1)
            figure = counted(size, "hand") if is_length else scope.show(size)
            found.append(Best(kind.label, figure, best.player, best.night, best.game, best.hand))
    return found + best_and_worst_nights(scope)
