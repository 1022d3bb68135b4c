from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from napalm_ledger.console.base import LedgerCommand
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.exchange import troubles
from napalm_ledger.exchange.backups import copies, folders, keeping


class Command(LedgerCommand):
    help = "Make a checked copy of the database, also while serving."

    def add_arguments(self, parser: ArgumentParser) -> None:
        where = parser.add_mutually_exclusive_group()
        where.add_argument(
            "file", type=Path, nargs="?", metavar="FILE", help="default: with the automatic ones"
        )
        where.add_argument(
            "--second-folder", type=Path, metavar="FOLDER", help="from now on, keep them here too"
        )
        where.add_argument("--no-second-folder", action="store_true", help="stop doing that")

    def handle(self, *args: Any, file: Path | None, **options: Any) -> None:
        if file:
            target = folders.next_path(file, "manual") if file.is_dir() else file
            self.stdout.write(f"Backed up to {copies.write(target)}")
            return
        if options["second_folder"] or options["no_second_folder"]:
            keeping.choose_second_folder(options["second_folder"])
        made = keeping.keep_in_both("manual")
        for path in made:
            self.stdout.write(f"Backed up to {path}")
        if len(made) < len(keeping.places()):
            raise Refusal("\n".join(troubles.current().values()))
