"""Every closed night's results, a row per player."""

import csv
import io

from napalm_ledger.books.models import Result
from napalm_ledger.engine import money

from .formulas import guarded


def write_results_csv(*, for_excel: bool) -> str:
    """Excel reads a file as UTF-8 only after a byte order mark, which other programs trip on."""
    file = io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["date", "player", "net", "currency", "chips", "title", "night"])
    results = Result.objects.select_related("night", "player")
    for result in results.order_by("night__date", "night_id", "player__key"):
        night, name = result.night, guarded(result.player.name)
        net = money.format_plain(result.money or 0, night.currency)
        title = guarded(" ".join(night.title.splitlines()))  # The writer quotes no lone return.
        writer.writerow([night.date, name, net, night.currency, result.chips, title, night.uuid])
    return ("\N{BYTE ORDER MARK}" if for_excel else "") + file.getvalue()
