"""Detecting two nights that may be one evening, recorded twice."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from typing import NamedTuple

from napalm_ledger.engine.names import name_key

from .journal.book import readable_books
from .models import Night, Result


class NightResults(NamedTuple):
    """What is compared to tell whether two nights are the same one."""

    night: Night
    nets: dict[str, int]  # The money that each player won, by name key.
    was_played_at_table: bool = False  # Otherwise it is known only by its results.

    def has_same_results(self, other: "NightResults") -> bool:
        return self.night.currency == other.night.currency and self.nets == other.nets

    def clashes_with(self, other: "NightResults") -> bool:
        """Whether the other night, on one of this one's `confusable_dates`, may be this evening.

        On the same date, a player in common is enough. On another, the results must be the same,
        and the other night's date must be one that could have been misread.
        """
        if self.night.date == other.night.date:
            return not self.nets.keys().isdisjoint(other.nets)
        return not other.was_played_at_table and self.nets == other.nets


def load_results(nights: Iterable[Night]) -> list[NightResults]:
    """Return the results of each night, in the order given."""
    nights_by_id = {night.pk: night for night in nights}
    nets_by_night_id: defaultdict[int, dict[str, int]] = defaultdict(dict)
    played_night_ids = set()

    stored_results = Result.objects.values_list("night", "player__key", "chips", "money")
    for night_id, player_name_key, chips, money_won in stored_results:
        nets_by_night_id[night_id][player_name_key] = money_won or 0
        if chips is not None:
            played_night_ids.add(night_id)

    # Open and deleted nights have no stored results, so they are replayed.
    to_replay = [night for night in nights_by_id.values() if night.pk not in nets_by_night_id]
    for book in readable_books(to_replay):
        nets = book.table.money_won(book.night.chip_value)
        nets_by_night_id[book.night.pk] = {name_key(name): net for name, net in nets.items()}
        if not book.table.results:
            played_night_ids.add(book.night.pk)

    return [
        NightResults(night, nets_by_night_id[night.pk], night.pk in played_night_ids)
        for night in nights_by_id.values()
    ]


def confusable_dates(day: date, *, across_midnight: bool) -> set[date]:
    """Return the dates under which a night of this day may have been stored.

    They are the day itself, and the day with its day and month swapped. `across_midnight` adds
    the days on either side, for a timestamp that may have been read in another time zone.
    """
    days = {day}
    with suppress(ValueError):  # The day is too large to be a month.
        days.add(date(day.year, month=day.day, day=day.month))
    if across_midnight:
        with suppress(OverflowError):
            days |= {day - timedelta(days=1), day + timedelta(days=1)}
    return days


def find_nights_alike(typed: NightResults) -> list[NightResults]:
    """Return the other nights of that date that have one of its players, the deleted ones last."""
    on_that_date = Night.objects.filter(date=typed.night.date).exclude(uuid=typed.night.uuid)
    stored = load_results(on_that_date.order_by("binned", "pk"))
    return [other for other in stored if typed.clashes_with(other)]


def deleted_night_ids(besides: Iterable[Night] = ()) -> list[str]:
    """List the deleted nights, for an import to note. `besides` are those that it holds itself."""
    own_ids = {night.uuid for night in besides}
    deleted_ids = Night.objects.filter(binned=True).values_list("uuid", flat=True)
    return [str(night_id) for night_id in deleted_ids if night_id not in own_ids]


def find_imported_duplicate(night: Night) -> Night | None:
    """Return a night that would count twice if this deleted one came back."""
    nearby_dates = confusable_dates(night.date, across_midnight=True)
    nearby = Night.objects.not_deleted().filter(date__in=nearby_dates).select_related("came_with")
    candidates = [other for other in nearby if _may_stand_for(other, night)]
    if not candidates:
        return None
    deleted, *others = load_results([night, *candidates])
    return next((other.night for other in others if other.clashes_with(deleted)), None)


def _may_stand_for(other: Night, deleted: Night) -> bool:
    """Whether another night came in while this one was deleted, or was replaced by it.

    Any other has stood beside it already, so the host has accepted them as two games.
    """
    deleted_when_it_came = other.came_with.deleted_nights if other.came_with else []
    replaced = deleted.came_with.replaced if deleted.came_with else []
    return str(deleted.uuid) in deleted_when_it_came or str(other.uuid) in replaced
