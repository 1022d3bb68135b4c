import webbrowser
from argparse import ArgumentParser, BooleanOptionalAction
from functools import partial
from threading import Thread
from typing import Any

from django.conf import settings
from django.urls import reverse

from napalm_ledger.computer import network, server
from napalm_ledger.console.base import LedgerCommand
from napalm_ledger.exchange import database, server_lock
from napalm_ledger.web import pairing


class Command(LedgerCommand):
    help = "Serve the ledger on the home network, and print a link that pairs a tablet."
    needs_database = False  # Not until the port is ours: an older server may still be using it.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default=network.ALL_INTERFACES, help="the address to listen on (default: all)"
        )
        parser.add_argument(
            "--port", type=int, default=network.DEFAULT_PORT, help="default: %(default)s"
        )
        parser.add_argument(
            "--open", action=BooleanOptionalAction, help="open this computer's browser, signed in"
        )

    def handle(self, *args: Any, host: str, port: int, **options: Any) -> None:
        network.validate_public_url()
        running = network.server_address()
        if (
            options["open"]
            and port in (network.DEFAULT_PORT, running.port)
            and server_lock.is_server_running()
        ):
            self.stdout.write(f"Napalm Ledger is already running, at {running.origin}")
            self.open_the_browser(_signing_in(running))
            return
        with server.bind_port(host, port) as listener:
            self.prepare(**options)
            with server_lock.hold_while_serving():
                server.serve(listener, partial(self.announce, opens=options["open"]))

    def prepare(self, **options: Any) -> None:
        database.prepare()

    def announce(self, listening: network.ServerAddress, opens: bool) -> None:
        self.print_pairing(listening.origin)
        self.stdout.write(f"\nNapalm Ledger is at {listening.origin}")
        if listening.named_origin:
            self.stdout.write(f"For a home-screen icon, use {listening.named_origin}")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}\nPress Ctrl+C to stop.")
        self.stdout.flush()
        if opens:  # Some browsers do not return until they are closed.
            Thread(target=self.open_the_browser, args=[_signing_in(listening)], daemon=True).start()

    def open_the_browser(self, link: str) -> None:
        if not webbrowser.open(link):
            self.stdout.write(f"No browser could be opened. On this computer, go to {link}")
            self.stdout.flush()


def _signing_in(listening: network.ServerAddress) -> str:
    return listening.local_origin + reverse("pair-here", args=[pairing.new_code()])
