from typing import Any

from napalm_ledger.computer import network
from napalm_ledger.console.base import LedgerCommand


class Command(LedgerCommand):
    help = "Print a fresh pairing code and link."

    def handle(self, *args: Any, **options: Any) -> None:
        self.print_pairing(network.server_address().origin)
