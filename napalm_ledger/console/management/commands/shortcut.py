from argparse import ArgumentParser
from typing import Any

from napalm_ledger.computer import shortcuts
from napalm_ledger.console.base import LedgerCommand


class Command(LedgerCommand):
    help = "Make an icon that starts the ledger and opens the browser."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--remove", action="store_true", help="take the icon away again")

    def handle(self, *args: Any, remove: bool, **options: Any) -> None:
        if not remove:
            self.stdout.write("\n".join(f"The icon is {path}" for path in shortcuts.make()))
            return
        found = [path for path in shortcuts.places() if path.exists()]
        for path in found:
            path.unlink()
        self.stdout.write("\n".join(f"Removed {path}" for path in found) or "There is no icon.")
