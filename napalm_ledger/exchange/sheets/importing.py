"""Adding a sheet's nights to the ledger."""

from collections.abc import Sequence

from django.db import transaction

from napalm_ledger.books.actions import importing, nights
from napalm_ledger.books.duplicate_nights import deleted_night_ids
from napalm_ledger.books.journal.book import Line
from napalm_ledger.books.models import Import, Night
from napalm_ledger.books.models.journal import is_unlikely_date
from napalm_ledger.books.portable_ledger import PortableLedger, PortableNight
from napalm_ledger.engine.entries import Close, Results
from napalm_ledger.engine.names import join_with_and

from .answers import Hint, Question, Topic
from .duplicates import DuplicateFinder
from .nights import SheetNight
from .other_names import apply_other_names, remember_renames
from .reader import Sheet
from .similar_names import find_similar_names

_MOST_DATES_QUOTED = 3


def usual_currency() -> str:
    """Return the currency of the latest night, or USD in an empty ledger."""
    currencies = Night.objects.not_deleted().newest_first().values_list("currency", flat=True)
    return currencies.first() or "USD"


def usual_time_zone() -> str:
    """Return the time zone of the latest night that was played at the table."""
    played = Night.objects.not_deleted().filter(lines__type="join")
    return played.host_zone()


@transaction.atomic
def import_sheet(
    sheet: Sheet, *, dry_run: bool = False, replacing: bool = False, source: Import | None = None
) -> importing.ImportOutcome:
    """Store the sheet's nights that the ledger does not have: all of them, or none.

    Earlier imported nights that clash with them are deleted if `replacing`, and otherwise the
    host is asked. Whatever else the host should know is added to the sheet's hints.
    """
    if sheet.obstacles:
        raise sheet.obstacles[0]
    apply_other_names(sheet)
    finder = DuplicateFinder(sheet)
    finder.match_duplicates()
    sheet.hints += find_similar_names(finder.new_nights)

    clashes = finder.find_clashes()
    if clashes and not replacing:
        question = "Replace what the ledger has? If both were played, put both in the sheet."
        raise Question(Topic.REPLACE, "\n".join([*clashes.values(), question]))
    for night in clashes:
        nights.delete_night(night)
        sheet.hints.append(Hint(f"The ledger's night of {night.date} moves to the deleted nights."))
    sheet.hints += _hint_at_unlikely_dates(finder.new_nights)

    for sheet_night in finder.new_nights:  # The latest night's zone is taken to be the host's.
        sheet_night.night.time_zone = sheet.answers.time_zone or "UTC"
    ledger = PortableLedger([_to_portable(sheet_night) for sheet_night in finder.new_nights])
    outcome = importing.import_ledger(ledger, dry_run=dry_run, source=source)
    outcome.already_there += finder.already_there
    other_names = remember_renames(sheet)
    if source and (outcome.nights or clashes):
        source.replaced = [str(night.uuid) for night in clashes]
        source.deleted_nights = deleted_night_ids(besides=finder.already_there)
        source.other_names = other_names
        source.save()
    transaction.set_rollback(dry_run)
    return outcome


def _hint_at_unlikely_dates(sheet_nights: Sequence[SheetNight]) -> list[Hint]:
    today = Night.objects.today()
    days = [sheet_night.night.date for sheet_night in sheet_nights]
    unlikely = [str(day) for day in days if is_unlikely_date(day, today)]
    if not unlikely:
        return []
    return [Hint(f"Are dates such as {join_with_and(unlikely[:_MOST_DATES_QUOTED])} right?")]


def _to_portable(sheet_night: SheetNight) -> PortableNight:
    """Give a night the journal of one that is known only by its outcome."""
    results = Results(sheet_night.amounts, sheet_night.unaccounted)
    lines = [Line(1, results, in_force=True), Line(2, Close(), in_force=True)]
    return PortableNight(sheet_night.night, lines)
