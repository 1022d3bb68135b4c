from argparse import ArgumentParser
from typing import Any

from napalm_ledger.books.portable.ledger import read_ledger
from napalm_ledger.exchange.ledger_file import writer as ledger_writer
from napalm_ledger.exchange.sheets import writer as sheet_writer
from napalm_ledger.web.management.base import LedgerCommand


class Command(LedgerCommand):
    help = "Write the whole ledger to standard output."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--csv", action="store_true", help="a row per player per closed night")
        parser.add_argument(
            "--excel", action="store_true", help="CSV, marked as UTF-8 so that Excel keeps accents"
        )

    def handle(self, *args: Any, csv: bool, excel: bool, **options: Any) -> None:
        if csv or excel:
            self.stdout.write(sheet_writer.write(for_excel=excel))
        else:
            self.stdout.write(ledger_writer.write(read_ledger()))
