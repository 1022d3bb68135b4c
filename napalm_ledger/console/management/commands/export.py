from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from napalm_ledger.books.portable_ledger import read_ledger
from napalm_ledger.console.base import LedgerCommand
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.exchange import database, files
from napalm_ledger.exchange.ledger_file import writer as ledger_writer
from napalm_ledger.exchange.sheets import writer as sheet_writer


class Command(LedgerCommand):
    help = "Write the whole ledger to a file, or to standard output."
    needs_database = False  # It only reads, so the data folder may be read-only.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", metavar="FILE")
        parser.add_argument("--csv", action="store_true", help="a row per player per closed night")
        parser.add_argument(
            "--excel", action="store_true", help="CSV, marked as UTF-8 so that Excel keeps accents"
        )

    def handle(self, *args: Any, file: Path | None, csv: bool, excel: bool, **options: Any) -> None:
        with database.prepared_for_reading():
            if csv or excel:
                self._write(sheet_writer.write_results_csv(for_excel=excel), file)
            else:
                self._export_ledger_file(file)

    def _export_ledger_file(self, file: Path | None) -> None:
        """Write every night that can be read, and then fail if any could not be."""
        ledger = read_ledger()
        self._write(ledger_writer.write_ledger_file(ledger), file)
        if ledger.left_out:
            reasons = "\n".join(map(str, ledger.left_out))
            raise Refusal(f"{reasons}\nEvery other night was exported.")

    def _write(self, text: str, file: Path | None) -> None:
        """Write to the file, whole or not at all. Without one, write to standard output."""
        if file is None:
            self.stdout.write(text)
            return
        with files.atomic_write(file) as partial:
            if files.is_sqlite(file):
                raise Refusal(f"{file} is a database or a backup. Choose another file.")
            partial.write_text(text, encoding="utf-8", newline="")
        self.stdout.write(f"Exported to {file}")
