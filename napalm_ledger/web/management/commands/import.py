from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from napalm_ledger.engine import money
from napalm_ledger.engine.names import listed
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.words import counted
from napalm_ledger.exchange import sizes
from napalm_ledger.exchange.incoming import Incoming
from napalm_ledger.exchange.sheets.answers import Answers, Question
from napalm_ledger.exchange.sheets.headings import ROLES
from napalm_ledger.web.management.base import LedgerCommand

HOW_TO_ANSWER = {
    "dates": "--dates dmy or --dates mdy",
    "decimal": "--decimal point or --decimal comma",
    "currency": "--currency",
    "columns": "--columns, such as --columns date,player,skip,net",
}
DECIMAL_MARKS = {"point": ".", "comma": ","}


class Command(LedgerCommand):
    help = "Add a ledger file, or a CSV of past results: all of it or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="check, and store nothing")
        parser.add_argument("--no-limits", action="store_true", help="read a file of any size")
        sheet = parser.add_argument_group("for CSV")
        sheet.add_argument("--currency", metavar="CODE", help="such as USD or EUR")
        sheet.add_argument("--cents", action="store_true", help="results are in the smallest unit")
        sheet.add_argument("--dates", choices=["dmy", "mdy"], help="the order of day and month")
        sheet.add_argument("--decimal", choices=DECIMAL_MARKS, help="the decimal mark")
        sheet.add_argument("--columns", metavar="ROLES", help=f"in order, of: {','.join(ROLES)}")

    def handle(self, *args: Any, file: Path, dry_run: bool, **options: Any) -> None:
        try:
            with sizes.limits_lifted(options["no_limits"]), file.open("rb") as opened:
                incoming = Incoming(file.name, opened)
                added = incoming.add(_answers(options), dry_run=dry_run)
        except Question as question:
            raise Refusal(f"{question} Say with {HOW_TO_ANSWER[question.topic]}.") from None
        if sheet := incoming.sheet:
            currencies = listed(sorted({found.night.currency for found in sheet.nights}))
            self.stdout.write(f"Read as {sheet.layout.name}, in {currencies}.")
            for skipped in sheet.layout.skipped:
                self.stdout.write(f"Skipped: {skipped}")
        if added.new_players:
            self.stdout.write(f"New players: {listed(p.name for p in added.new_players)}.")
        if added.already_there:
            self.stdout.write(f"Already there: {counted(len(added.already_there), 'night')}.")
        verb = "Would add" if dry_run else "Added"
        self.stdout.write(f"{verb} {counted(len(added.nights), 'night')}.")


def _answers(options: dict[str, Any]) -> Answers:
    columns = [role.strip() for role in options["columns"].split(",")] if options["columns"] else []
    for role in columns:
        if role not in ROLES:
            raise Refusal(f"--columns: “{role}” is not one of {', '.join(ROLES)}.")
    return Answers(
        currency=options["currency"] and money.clean_currency(options["currency"]),
        cents=options["cents"],
        dates=options["dates"],
        decimal=DECIMAL_MARKS.get(options["decimal"]),
        columns=columns,
    )
