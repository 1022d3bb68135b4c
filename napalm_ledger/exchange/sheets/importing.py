"""Adding a sheet's nights to the ledger, so that none of them counts twice."""

from collections import defaultdict
from datetime import date
from difflib import SequenceMatcher
from itertools import combinations
from uuid import UUID

from django.db import transaction

from napalm_ledger.books import duplicate_nights
from napalm_ledger.books.actions import importing, nights
from napalm_ledger.books.duplicate_nights import NightResults
from napalm_ledger.books.journal.book import Line
from napalm_ledger.books.models import Import, Night, Player
from napalm_ledger.books.models.journal import is_unlikely_date
from napalm_ledger.books.portable_ledger import PortableLedger, PortableNight
from napalm_ledger.engine.entries import Close, Results
from napalm_ledger.engine.names import folded, join_with_and, name_key
from napalm_ledger.engine.refusal import Refusal

from .answers import Hint, Question, Topic
from .nights import SheetNight
from .reader import Sheet

_MOST_COMPARED = 200


def usual_currency() -> str:
    return (
        Night.objects.not_deleted().newest_first().values_list("currency", flat=True).first()
        or "USD"
    )


def usual_time_zone() -> str:
    played = Night.objects.not_deleted().filter(lines__type="join")
    return played.host_zone()


@transaction.atomic
def import_sheet(
    sheet: Sheet, *, dry_run: bool = False, replacing: bool = False, source: Import | None = None
) -> importing.ImportOutcome:
    if sheet.obstacles:
        raise sheet.obstacles[0]
    stored = {told.night.uuid: told for told in duplicate_nights.load_results(Night.objects.all())}
    there, fresh = _match(sheet, stored)
    sheet.hints += _near_names(fresh)
    clashes = _clashes(fresh, stored, sheet)
    if clashes and not replacing:
        told = "\n".join(clashes.values())
        raise Question(
            Topic.REPLACE, f"{told}\nIf both were played, put both in the sheet. Or replace ours?"
        )
    for night in clashes:
        nights.delete_night(night)
        sheet.hints.append(Hint(f"The ledger's night of {night.date} moves to the deleted nights."))
    if source:
        source.replaced = [str(night.uuid) for night in clashes]
    today = Night.objects.today()
    if odd := [str(f.night.date) for f in fresh if is_unlikely_date(f.night.date, today)][:3]:
        sheet.hints.append(Hint(f"Are dates such as {join_with_and(odd)} right?"))
    records = [
        PortableNight(
            found.night,
            [Line(1, Results(found.amounts, found.unaccounted), True), Line(2, Close(), True)],
        )
        for found in fresh
    ]
    added = importing.import_ledger(PortableLedger(records), dry_run=dry_run, source=source)
    added.already_there += there
    transaction.set_rollback(dry_run)
    return added


def _told(found: SheetNight) -> NightResults:
    return NightResults(found.night, {name_key(name): net for name, net in found.amounts.items()})


def _by_date(stored: dict[UUID, NightResults]) -> dict[date, list[NightResults]]:
    by_date = defaultdict(list)
    for told in sorted(stored.values(), key=lambda told: told.night.binned):
        by_date[told.night.date].append(told)
    return by_date


def _match(sheet: Sheet, stored: dict[UUID, NightResults]) -> tuple[list[Night], list[SheetNight]]:
    """Those that are there already, which leave `stored`, and those that are not."""
    by_date, there, fresh = _by_date(stored), [], []
    own_ids = {found.night.uuid for found in sheet.nights}
    for found in sheet.nights:
        told = _told(found)
        unclaimed = (
            t
            for t in by_date[found.night.date]
            if t.night.uuid in stored and t.night.uuid not in own_ids
        )
        twin = stored.get(found.night.uuid) or next(filter(told.has_same_results, unclaimed), None)
        if twin is None:
            fresh.append(found)
            continue
        if found.has_own_id and twin.night.closed and not twin.night.binned:
            _require_same_figures(told, twin)
        there.append(stored.pop(twin.night.uuid).night)
        if twin.night.binned or not twin.night.closed:
            state = "deleted" if twin.night.binned else "still open"
            sheet.hints.append(Hint(f"The night of {twin.night.date} is in the ledger, {state}."))
    return there, fresh


def _require_same_figures(told: NightResults, stored: NightResults) -> None:
    """Only an id that the sheet itself gives can come back with other figures."""
    ours, theirs = stored.night, told.night
    # A name on one side alone may have been changed since.
    agrees = all(stored.nets.get(key, net) == net for key, net in told.nets.items())
    agrees &= sorted(stored.nets.values()) == sorted(told.nets.values())
    if not agrees or (theirs.date, theirs.currency) != (ours.date, ours.currency):
        raise Refusal(f"The {theirs} is in the ledger already, with other contents.")


def _clashes(
    fresh: list[SheetNight], stored: dict[UUID, NightResults], sheet: Sheet
) -> dict[Night, str]:
    by_date, clashes = _by_date(stored), {}
    for found in (found for found in fresh if not found.has_own_id):
        told, day = _told(found), found.night.date
        days = duplicate_nights.confusable_dates(day, across_midnight=found.is_dated_in_utc)
        for other in filter(told.clashes_with, (t for day in days for t in by_date[day])):
            night = other.night
            what = (
                "other results for some of these players"
                if night.date == day
                else f"the results of {day}"
            )
            text = (
                f"The ledger already has a night on {night.date}, in {night.currency}, with {what}."
            )
            if night.binned:
                sheet.hints.append(Hint(f"{text} It is deleted, and cannot come back beside this."))
            elif other.was_played_at_table:
                state = "was played at the table" if night.closed else "is still open"
                raise Refusal(f"{text} It {state}. Delete it, or leave this one out of the sheet.")
            else:
                clashes[night] = text
    return clashes


def _near_names(fresh: list[SheetNight]) -> list[Hint]:
    """A new name that is like another, of someone whom it never played with."""
    nights_of = defaultdict(set)
    for at, found in enumerate(fresh):
        for name in found.amounts:
            nights_of[name].add(at)
    known = dict(Player.objects.values_list("key", "name"))
    new = sorted(
        (name for name in nights_of if name_key(name) not in known),
        key=lambda n: (len(nights_of[n]), -len(n)),
    )
    everyone = [*new, *(name for name in nights_of if name not in new), *known.values()]
    return [
        Hint(
            f"Is {one} the same person as {other}? It is read as no.",
            Topic.RENAME,
            f"{one}={other}",
        )
        for one, other in combinations(list(dict.fromkeys(everyone))[:_MOST_COMPARED], 2)
        if one in new
        and not nights_of[one] & nights_of[other]
        and _are_near(folded(one), folded(other))
    ]


def _are_near(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return (len(short) > 2 and long.startswith(short)) or SequenceMatcher(
        None, one, other
    ).ratio() >= 0.8
