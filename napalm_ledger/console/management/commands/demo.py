import logging
import sqlite3
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.db.backends.signals import connection_created
from django.utils import timezone

from napalm_ledger.books import demo
from napalm_ledger.engine import limits
from napalm_ledger.engine.refusal import Refusal

from . import serve


class Command(serve.Command):
    help = "Serve a throw-away ledger of made-up nights. Real data is never touched."

    def add_arguments(self, parser: ArgumentParser) -> None:
        super().add_arguments(parser)
        parser.add_argument("--nights", type=int, default=52, help="default: %(default)s")

    def handle(self, *args: Any, **options: Any) -> None:
        """Windows cannot delete the demo's folder while any thread has a file in it open."""
        opened: list[sqlite3.Connection] = []

        def note(connection: Any, **_: object) -> None:
            opened.append(connection.connection)

        connection_created.connect(note)
        try:
            super().handle(*args, **options)
        finally:
            for database in opened:
                database.close()
            logging.shutdown()

    def prepare(self, **options: Any) -> None:
        if not settings.DEMO:
            raise Refusal(
                "Start the demo with `napalm-ledger demo`, which gives it its own folder."
            )
        if not 0 <= options["nights"] <= limits.NIGHTS_PER_FILE:
            raise Refusal(f"--nights must be from 0 to {limits.NIGHTS_PER_FILE:,}.")
        super().prepare()
        demo.fill(options["nights"], timezone.now().astimezone().date())
        self.stdout.write("This is a demo. Its nights are made up, and vanish when it stops.\n\n")
