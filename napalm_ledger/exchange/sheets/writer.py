"""Exporting the results as CSV."""

import csv
import io

from napalm_ledger.books.models import Result
from napalm_ledger.engine import money

from .formulas import escape_formula


def write_results_csv(*, for_excel: bool) -> str:
    """Return every closed night's results, a row per player.

    `for_excel` adds a byte order mark. Excel needs it to read UTF-8, and other programs trip on it.
    """
    file = io.StringIO()
    if for_excel:
        file.write("\N{BYTE ORDER MARK}")
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(["date", "player", "net", "currency", "chips", "title", "night"])
    results = Result.objects.select_related("night", "player")
    for result in results.order_by("night__date", "night_id", "player__key"):
        night = result.night
        name = escape_formula(result.player.name)
        net = money.format_plain(result.money or 0, night.currency)
        # Line breaks go, because the writer would not quote a lone carriage return.
        title = escape_formula(" ".join(night.title.splitlines()))
        writer.writerow([night.date, name, net, night.currency, result.chips, title, night.uuid])
    return file.getvalue()
