"""Records, such as the biggest pot and the best night. Of equal ones, the earliest stands."""

from typing import NamedTuple

from django.db.models import Q, QuerySet

from napalm_ledger.engine.words import pluralize

from ..models import Highlight, Night, Player, Result
from .scope import CHIPS, Scope

Kind = Highlight.Kind


class Record(NamedTuple):
    title: str
    figure: str
    player: Player
    night: Night
    game: int | None = None  # With `hand`, None for the record of a whole night.
    hand: int | None = None


def all_records(scope: Scope) -> list[Record]:
    return _records_of_play(scope) + best_and_worst_nights(scope)


def best_and_worst_nights(scope: Scope, player: Player | None = None) -> list[Record]:
    """Return the highest and the lowest result, of one player or of anyone."""
    of_player = Q(player=player) if player else Q()
    results = Result.objects.filter(scope.in_dates, scope.in_unit, of_player)
    ids_by_title = {
        "Best night": _first_id(results, order_by=f"-{scope.amount_field}"),
        "Worst night": _first_id(results, order_by=scope.amount_field),
    }
    results_by_id = Result.objects.select_related("player", "night").in_bulk(ids_by_title.values())
    records = []
    for title, result_id in ids_by_title.items():
        if result := results_by_id.get(result_id):
            figure = scope.format_amount(scope.amount_of(result))
            records.append(Record(title, figure, result.player, result.night))
    return records


def has_record_showdown(night: Night) -> bool:
    """Whether somebody won more in one round than anyone had on any earlier night."""
    scope = Scope(night.currency if night.chip_value else CHIPS, last=night.date)
    wins = Highlight.objects.filter(scope.in_dates, scope.in_unit, kind=Kind.WIN)
    best_first = wins.order_by(f"-{scope.amount_field}", "night__date", "night")
    best_night_ids = list(best_first.values_list("night", flat=True)[:2])
    had_a_record_to_beat = len(best_night_ids) == 2
    return had_a_record_to_beat and best_night_ids[0] == night.pk


def _records_of_play(scope: Scope) -> list[Record]:
    """Return the best highlight of each kind."""
    best_ids = [_best_highlight_id(kind, scope) for kind in Kind]
    highlights = Highlight.objects.select_related("player", "night").in_bulk(best_ids)
    return [_as_record(highlights[pk], scope) for pk in best_ids if pk in highlights]


def _best_highlight_id(kind: Kind, scope: Scope) -> int | None:
    highlights = Highlight.objects.filter(scope.in_dates, kind=kind)
    if kind == Kind.LONGEST:  # It is measured in hands, so nights in any unit compete.
        return _first_id(highlights, order_by="-hand")
    return _first_id(highlights.filter(scope.in_unit), order_by=f"-{scope.amount_field}")


def _first_id(totals: QuerySet[Result] | QuerySet[Highlight], order_by: str) -> int | None:
    """Return the id of the first total in this order, and of equals the earliest.

    Sorting whole rows, with their nights and players, would be far slower.
    """
    return totals.order_by(order_by, "night__date", "pk").values_list("pk", flat=True).first()


def _as_record(highlight: Highlight, scope: Scope) -> Record:
    if highlight.kind == Kind.LONGEST:
        figure = pluralize(highlight.hand, "hand")
    elif highlight.kind == Kind.LOSS:  # A loss is stored as a positive amount.
        figure = scope.format_amount(-scope.amount_of(highlight))
    else:
        figure = scope.format_amount(scope.amount_of(highlight))
    title = Kind(highlight.kind).label
    return Record(title, figure, highlight.player, highlight.night, highlight.game, highlight.hand)
