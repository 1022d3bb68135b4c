from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from napalm_ledger.console.base import LedgerCommand
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.exchange import storage_problems
from napalm_ledger.exchange.backups import automatic, copies, folders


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
            target = folders.next_backup_path(file, "manual") if file.is_dir() else file
            self.stdout.write(f"Backed up to {copies.write_backup(target)}")
            return
        if options["second_folder"] or options["no_second_folder"]:
            automatic.choose_second_folder(options["second_folder"])
        made = automatic.back_up_to_all_folders("manual")
        for path in made:
            self.stdout.write(f"Backed up to {path}")
        if len(made) < len(automatic.backup_folders()):
            raise Refusal("\n".join(storage_problems.current_problems().values()))
