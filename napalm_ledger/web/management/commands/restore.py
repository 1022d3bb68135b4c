from argparse import ArgumentParser
from contextlib import suppress
from pathlib import Path
from typing import Any

from django.conf import settings
from django.db import DatabaseError, transaction

from napalm_ledger.books.models import Night
from napalm_ledger.engine.words import counted
from napalm_ledger.exchange import restoring
from napalm_ledger.web.management.base import LedgerCommand
from napalm_ledger.web.models import Device, PairingCode, WatchLink


class Command(LedgerCommand):
    help = "Check a backup, keep a copy of the present ledger, and put the backup in its place."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        restoring.check(file)
        devices = _paired_now()
        kept = restoring.restore(file)
        # The books go back in time, but nobody who was shut out since gets back in.
        with transaction.atomic():
            for model in (Device, PairingCode, WatchLink):
                model._default_manager.all().delete()
            Device.objects.bulk_create(devices)
        self.stdout.write(f"Restored {counted(Night.objects.count(), 'night')} from {file}")
        if kept:
            self.stdout.write(f"What it replaced is kept as {kept}")


def _paired_now() -> list[Device]:
    with suppress(DatabaseError):
        return list(Device.objects.all()) if settings.DATABASE_FILE.exists() else []
    return []
