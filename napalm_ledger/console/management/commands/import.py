import shlex
from argparse import ArgumentParser, BooleanOptionalAction
from pathlib import Path
from typing import Any

from napalm_ledger.books.models.journal import time_zones
from napalm_ledger.console.base import LedgerCommand
from napalm_ledger.engine import money
from napalm_ledger.engine.names import clean_name, join_with_and
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.words import pluralize
from napalm_ledger.exchange import size_limits
from napalm_ledger.exchange.import_file import ImportFile
from napalm_ledger.exchange.sheets.answers import Answers, Question
from napalm_ledger.exchange.sheets.headings import ROLES
from napalm_ledger.exchange.sheets.reader import Sheet

HOW_TO_ANSWER = {
    "dates": "--dates dmy or --dates mdy",
    "decimal": "--decimal point or --decimal comma",
    "currency": "--currency",
    "columns": "--columns, such as --columns date,player,skip,net",
    "cents": "--cents or --no-cents",
    "year": "--year, such as --year 2026",
    "unbalanced": "--unbalanced keep or --unbalanced skip",
    "sheet": "--sheet NAME, once for each",
    "replace": "--replace",
}
DECIMAL_MARKS = {"point": ".", "comma": ","}


class Command(LedgerCommand):
    help = "Add a ledger file, or a sheet of past results: all of it or nothing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--dry-run", action="store_true", help="check, and store nothing")
        parser.add_argument("--no-limits", action="store_true", help="read a file of any size")
        sheet = parser.add_argument_group("for a sheet")
        sheet.add_argument("--currency", metavar="CODE", help="such as USD or EUR")
        sheet.add_argument(
            "--cents", action=BooleanOptionalAction, help="results are in the smallest unit"
        )
        sheet.add_argument("--dates", choices=["dmy", "mdy"], help="the order of day and month")
        sheet.add_argument("--decimal", choices=DECIMAL_MARKS, help="the decimal mark")
        sheet.add_argument("--columns", metavar="ROLES", help=f"in order, of: {','.join(ROLES)}")
        sheet.add_argument("--year", type=int, help="of the earliest date that has none")
        sheet.add_argument("--time-zone", metavar="NAME", help="for time stamps in UTC")
        sheet.add_argument(
            "--unbalanced", choices=["keep", "skip"], help="nights that are off zero"
        )
        sheet.add_argument("--zero", choices=["absent", "played"], help="what a zero means")
        sheet.add_argument("--encoding", metavar="NAME", help="such as cp1250")
        sheet.add_argument(
            "--replace", action="store_true", help="delete imported nights that clash"
        )
        for flag, metavar, meaning in [
            ("--skip", "LABEL", "leave out its rows and columns"),
            ("--rename", "OLD=NEW", "count one name as another"),
            ("--sheet", "NAME", "which tab"),
        ]:
            sheet.add_argument(flag, metavar=metavar, action="append", default=[], help=meaning)

    def handle(self, *args: Any, file: Path, dry_run: bool, **options: Any) -> None:
        answers = _answers(options)
        with size_limits.limits_lifted(options["no_limits"]), file.open("rb") as opened:
            incoming = ImportFile(file.name, opened)
            try:
                added = incoming.add(answers, dry_run=dry_run)
            except Refusal as refusal:
                obstacles = (incoming.sheet and incoming.sheet.obstacles) or [refusal]
                raise Refusal("\n".join(map(_with_its_flag, obstacles))) from None
        if incoming.sheet:
            self._tell(incoming.sheet)
        if added.new_players:
            self.stdout.write(f"New players: {join_with_and(p.name for p in added.new_players)}.")
        if added.already_there:
            self.stdout.write(f"Already there: {pluralize(len(added.already_there), 'night')}.")
        verb = "Would add" if dry_run else "Added"
        self.stdout.write(f"{verb} {pluralize(len(added.nights), 'night')}.")

    def _tell(self, sheet: Sheet) -> None:
        currencies = join_with_and(sorted({found.night.currency for found in sheet.nights}))
        for layout in sheet.layouts:
            how = f"an export of {layout.service}" if layout.service else layout.kind
            self.stdout.write(f"Read as {how}{f', in {currencies}' if sheet.nights else ''}.")
            for skipped in layout.skipped:
                self.stdout.write(f"Skipped: {skipped}")
        for text, topic, answer in sheet.hints:
            flag = f" Say otherwise with --{topic} {shlex.quote(answer)}." if topic else ""
            self.stderr.write(text + flag, str)


def _with_its_flag(refusal: Refusal) -> str:
    if isinstance(refusal, Question):
        return f"{refusal} Say with {HOW_TO_ANSWER[refusal.topic]}."
    return str(refusal)


def _answers(options: dict[str, Any]) -> Answers:
    columns = [role.strip() for role in options["columns"].split(",")] if options["columns"] else []
    for role in columns:
        if role not in ROLES:
            raise Refusal(f"--columns: “{role}” is not one of {', '.join(ROLES)}.")
    if options["time_zone"] and options["time_zone"] not in time_zones():
        raise Refusal(f"--time-zone: “{options['time_zone']}” is not one, such as Europe/Berlin.")
    if not 1000 <= (9000 if options["year"] is None else options["year"]) <= 9000:
        raise Refusal("--year takes four digits, such as 2026.")
    renames = [text.partition("=") for text in options["rename"]]
    if not all(old.strip() and new.strip() for old, _, new in renames):
        raise Refusal("--rename takes two names, such as --rename Benny=Ben.")
    plain = "cents dates year time_zone unbalanced zero encoding sheet skip replace".split()
    return Answers(
        **{name: options[name] for name in plain},
        rename={old.strip(): clean_name(new) for old, _, new in renames},
        currency=options["currency"] and money.clean_currency(options["currency"]),
        decimal=DECIMAL_MARKS.get(options["decimal"]),
        columns=columns,
    )
