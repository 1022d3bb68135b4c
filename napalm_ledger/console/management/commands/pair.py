from napalm_ledger.computer import network
from napalm_ledger.console.base import LedgerCommand


class Command(LedgerCommand):
    help = "Print a fresh pairing code and link."

    def handle(self, **options: object) -> None:
        self.print_pairing_code(network.server_address().origin)
