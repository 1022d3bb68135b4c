from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.db import transaction

from napalm_ledger.books.models import Night
from napalm_ledger.console.base import LedgerCommand
from napalm_ledger.engine.words import pluralize
from napalm_ledger.exchange.backups import copies, restoring
from napalm_ledger.web.models import Device, GroupLink, PairingCode, WatchLink


class Command(LedgerCommand):
    help = "Check a backup, keep a copy of the present ledger, and put the backup in its place."
    needs_database = False

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        kept = restoring.restore(file, _keep_who_is_let_in)
        self.stdout.write(f"Restored {pluralize(Night.objects.count(), 'night')} from {file}")
        if kept:
            self.stdout.write(f"What it replaced is kept as {kept}")


def _keep_who_is_let_in(replaced: Path | None) -> None:
    """The books go back in time, but nobody who was shut out since gets back in."""
    devices, links = (
        copies.readable_rows(replaced, f"SELECT * FROM {table}") if replaced else []
        for table in ("web_device", "web_grouplink")
    )
    with transaction.atomic():
        for model in (Device, GroupLink, PairingCode, WatchLink):
            model._default_manager.all().delete()
        Device.objects.bulk_create(
            Device(**dict(row) | {"paired_at": f"{row['paired_at']}Z"}) for row in devices
        )
        GroupLink.objects.bulk_create(GroupLink(**dict(row)) for row in links)
