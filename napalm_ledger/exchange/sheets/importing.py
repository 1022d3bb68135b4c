"""Adding a sheet's nights to the ledger, leaving out those that it has already."""

from collections import defaultdict

from django.db import transaction

from napalm_ledger.books.journal.book import Line
from napalm_ledger.books.models import Night, Result
from napalm_ledger.books.portable import importing
from napalm_ledger.books.portable.ledger import PortableLedger, PortableNight
from napalm_ledger.engine.entries import Close, Results
from napalm_ledger.engine.names import name_key
from napalm_ledger.engine.refusal import Refusal

from .reader import Sheet, SheetNight

Nets = dict[str, int]  # By name key.


def usual_currency() -> str:
    return Night.objects.kept().newest_first().values_list("currency", flat=True).first() or "USD"


@transaction.atomic
def add(sheet: Sheet, *, dry_run: bool = False) -> importing.Added:
    unmatched = _stored_results()
    by_id = {night.uuid: night for night in Night.objects.all()}
    there, fresh = [], []
    for found in sheet.nights:
        if twin := by_id.get(found.night.uuid) or _twin(found, unmatched):
            _require_same_figures(found, twin, unmatched.pop(twin, None))
            there.append(twin)
        else:
            fresh.append(found)
    for found in fresh:
        _require_no_other_version(found, unmatched)
    records = [
        PortableNight(found.night, [Line(1, Results(found.amounts), True), Line(2, Close(), True)])
        for found in fresh
    ]
    added = importing.add(PortableLedger(records), dry_run=dry_run)
    added.already_there += there
    return added


def _stored_results() -> dict[Night, Nets]:
    nights = Night.objects.counted().in_bulk()
    stored: dict[Night, Nets] = defaultdict(dict)
    for night, key, amount in Result.objects.values_list("night", "player__key", "money"):
        stored[nights[night]][key] = amount or 0
    return dict(stored)


def _nets(found: SheetNight) -> Nets:
    return {name_key(name): net for name, net in found.amounts.items()}


def _same_day(found: SheetNight, stored: dict[Night, Nets]) -> list[Night]:
    return [night for night in stored if night.date == found.night.date]


def _twin(found: SheetNight, stored: dict[Night, Nets]) -> Night | None:
    alike = (night for night in _same_day(found, stored) if stored[night] == _nets(found))
    return next((night for night in alike if night.currency == found.night.currency), None)


def _require_same_figures(found: SheetNight, twin: Night, stored: Nets | None) -> None:
    """Only an id that the sheet itself gives can come back with other figures."""
    if not (found.has_own_id and stored):
        return
    nets, ours = _nets(found), found.night
    # A name on one side alone may have been changed since.
    agrees = all(stored.get(key, net) == net for key, net in nets.items())
    agrees &= sorted(stored.values()) == sorted(nets.values())
    if not agrees or (twin.date, twin.currency) != (ours.date, ours.currency):
        raise Refusal(f"The {ours} is in the ledger already, with other contents.")


def _require_no_other_version(found: SheetNight, stored: dict[Night, Nets]) -> None:
    """A sheet that was amended and imported again must not count its night twice."""
    for night in _same_day(found, stored):
        if stored[night].keys() & _nets(found).keys() and not found.has_own_id:
            raise Refusal(
                f"The ledger already has a night on {night.date}, in {night.currency}, with other "
                "results for some of these players. "
                "Delete that night, or take this one out of the sheet. "
                "If both were played, put both in the sheet."
            )
