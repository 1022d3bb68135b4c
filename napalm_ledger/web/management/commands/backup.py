from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from napalm_ledger.exchange import backups
from napalm_ledger.web.management.base import LedgerCommand


class Command(LedgerCommand):
    help = "Make a consistent copy of the database, also while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", type=Path, nargs="?", metavar="FILE", help="default: in the data folder"
        )

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file and file.is_dir():
            file /= backups.fresh_name("manual")
        self.stdout.write(f"Backed up to {backups.write(file) if file else backups.keep('manual')}")
