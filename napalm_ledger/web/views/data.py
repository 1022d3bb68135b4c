"""Backups and exports, from the browser."""

from pathlib import Path
from tempfile import TemporaryDirectory

from django.conf import settings
from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from napalm_ledger.books.models import Import
from napalm_ledger.books.portable_ledger import read_ledger
from napalm_ledger.exchange.backups import automatic, copies, folders
from napalm_ledger.exchange.ledger_file import writer as ledger_writer
from napalm_ledger.exchange.sheets import writer as sheet_writer

from ..http import Request, next_page


@require_safe
def overview(request: Request) -> HttpResponse:
    context = {
        "places": [
            (folder, folders.latest_backup(folder)) for folder in automatic.backup_folders()
        ],
        "imports": Import.objects.exclude(name="").annotate(Count("nights")).order_by("-pk")[:10],
        "kept": folders.RECENT_BACKUPS_KEPT,
    }
    return render(request, "data/data.html", context)


@require_POST
def back_up_now(request: Request) -> HttpResponse:
    if len(automatic.back_up_to_all_folders("manual")) == len(automatic.backup_folders()):
        messages.success(request, "The ledger is backed up, and the copy is sound.")
    return redirect(next_page(request, reverse("data")))


@require_safe
def backup(request: Request) -> HttpResponse:
    with TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        content = copies.write_backup(Path(scratch) / "backup").read_bytes()
    return _download(content, "application/vnd.sqlite3", "sqlite3")


@require_safe
def ledger_file(request: Request) -> HttpResponse:
    ledger = read_ledger()
    for unreadable in ledger.left_out:
        messages.error(request, f"{unreadable} It was left out of the ledger file.")
    return _download(ledger_writer.write_ledger_file(ledger), "application/json", "json")


@require_safe
def results_sheet(request: Request) -> HttpResponse:
    return _download(
        sheet_writer.write_results_csv(for_excel=True), "text/csv; charset=utf-8", "csv"
    )


def _download(content: bytes | str, content_type: str, extension: str) -> HttpResponse:
    name = f"napalm-ledger-{timezone.now():%Y-%m-%d}.{extension}"
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
