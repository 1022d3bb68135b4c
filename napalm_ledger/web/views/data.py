"""Backups, exports and imports, from the browser."""

from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_POST, require_safe

from napalm_ledger.books.portable import importing
from napalm_ledger.books.portable.ledger import read_ledger
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.words import counted
from napalm_ledger.exchange.backups import copies, folders, keeping
from napalm_ledger.exchange.incoming import Incoming
from napalm_ledger.exchange.ledger_file import writer as ledger_writer
from napalm_ledger.exchange.sheets import writer as sheet_writer
from napalm_ledger.exchange.sheets.headings import ROLES
from napalm_ledger.exchange.sheets.layouts import WhichColumns

from ..forms.importing import AnswersForm, column_rows
from ..http import Request, leave_for, next_page, page_or_part, page_with_form


@require_safe
def overview(request: Request) -> HttpResponse:
    context = {
        "places": [(folder, folders.latest(folder)) for folder in keeping.places()],
        "kept": folders.ROTATED_KEPT,
    }
    return render(request, "data/data.html", context)


@require_POST
def back_up_now(request: Request) -> HttpResponse:
    if len(keeping.keep_in_both("manual")) == len(keeping.places()):
        messages.success(request, "The ledger is backed up, and the copy is sound.")
    return redirect(next_page(request, reverse("data")))


@require_safe
def backup(request: Request) -> HttpResponse:
    with TemporaryDirectory(dir=settings.DATA_DIR) as scratch:
        content = copies.write(Path(scratch) / "backup").read_bytes()
    return _download(content, "application/vnd.sqlite3", "sqlite3")


@require_safe
def ledger_file(request: Request) -> HttpResponse:
    ledger = read_ledger()
    for unreadable in ledger.left_out:
        messages.error(request, f"{unreadable} It was left out of the ledger file.")
    return _download(ledger_writer.write(ledger), "application/json", "json")


@require_safe
def results_sheet(request: Request) -> HttpResponse:
    return _download(sheet_writer.write(for_excel=True), "text/csv; charset=utf-8", "csv")


@page_with_form
def import_file(request: Request) -> HttpResponse:
    """The file comes with every preview, so that nothing is kept between them."""
    context: dict[str, Any] = {"roles": ROLES}
    if request.method == "POST":
        try:
            added = _add(request, context)
        except Refusal as refusal:
            context["refusal"] = refusal
        else:
            if "confirm" in request.POST:
                messages.success(request, f"Added {counted(len(added.nights), 'night')}.")
                return leave_for(request, reverse("nights"))
            context["added"] = added
    return page_or_part(request, "data/import.html", "preview", context)


def _add(request: Request, context: dict[str, Any]) -> importing.Added:
    """Import or preview, noting in the context whatever is learnt about a sheet on the way."""
    upload, dry_run = request.FILES.get("file"), "confirm" not in request.POST
    if upload is None:
        raise Refusal("Choose a file.")
    incoming = Incoming(upload.name or "", upload)
    digest = context["digest"] = sha256(incoming.content).hexdigest()
    # Answers about one file say nothing about the next.
    form = AnswersForm(request.POST if request.POST.get("digest") == digest else {})
    context["form"] = form if incoming.is_sheet else None
    if not form.is_valid():
        raise Refusal("One of the answers below needs another look.")
    try:
        return incoming.add(form.answers(), dry_run=dry_run)
    except WhichColumns as question:
        context["columns"] = column_rows(question.header, question.columns)
        raise
    finally:
        context["sheet"] = incoming.sheet
        if incoming.layout and incoming.layout.columns:
            context["columns"] = column_rows(incoming.layout.header, incoming.layout.columns)


def _download(content: bytes | str, content_type: str, extension: str) -> HttpResponse:
    name = f"napalm-ledger-{timezone.now():%Y-%m-%d}.{extension}"
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})
