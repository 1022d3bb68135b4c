from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from napalm_ledger.exchange import database
from napalm_ledger.web import network, server
from napalm_ledger.web.management.base import LedgerCommand


class Command(LedgerCommand):
    help = "Serve the ledger on the home network, and print a link that pairs a tablet."
    needs_database = False  # Not until the port is ours: an older server may still be using it.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default=network.EVERYWHERE, help="the address to listen on (default: all)"
        )
        parser.add_argument(
            "--port", type=int, default=network.DEFAULT_PORT, help="default: %(default)s"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        with server.claim(host, port) as listener:
            self.prepare(**options)
            with database.serving():
                server.serve(listener, self.announce)

    def prepare(self, **options: Any) -> None:
        database.prepare()

    def announce(self, listening: network.Listening) -> None:
        self.print_pairing(listening.origin)
        self.stdout.write(f"\nNapalm Ledger is at {listening.origin}")
        if listening.named_origin:
            self.stdout.write(f"For a home-screen icon, use {listening.named_origin}")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}\nPress Ctrl+C to stop.")
        self.stdout.flush()
