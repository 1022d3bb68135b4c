"""Importing a file, and taking an import back."""

from hashlib import sha256
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from napalm_ledger.books.actions import import_take_back, importing
from napalm_ledger.books.models import Import, Player
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.words import pluralize
from napalm_ledger.exchange.backups import automatic
from napalm_ledger.exchange.import_file import ImportFile
from napalm_ledger.exchange.sheets.reader import Sheet

from ..forms.importing import AnswersForm
from ..http import (
    Request,
    leave_for,
    page_or_part,
    page_with_form,
    reporting,
)
from ..presenters.import_grid import Corner, build_grid

MOST_NAMES = 200


@page_with_form
def import_file(request: Request) -> HttpResponse:
    """The file comes with every preview, so that nothing is kept between them."""
    context: dict[str, Any] = {}
    if request.method == "POST":
        try:
            added = _add(request, context)
        except Refusal as refusal:
            context["obstacles"] = context.get("obstacles") or [refusal]
        else:
            if "confirm" in request.POST:
                said = f"Added {pluralize(len(added.nights), 'night')}."
                messages.success(request, f"{said} It can be taken back under Settings, Data.")
                return leave_for(request, reverse("nights"))
            context["added"] = added
    if form := context.get("form"):
        asked = [getattr(open_point, "topic", "") for open_point in context.get("obstacles", [])]
        asked += [hint.topic for hint in context["sheet"].hints]
        context["asked"] = [
            field for field in form.option_fields if field.name in asked or field.data
        ]
    return page_or_part(request, "data/import.html", "preview", context)


def _add(request: Request, context: dict[str, Any]) -> importing.ImportOutcome:
    """Import or preview, noting in the context whatever is learnt about a sheet on the way."""
    upload = request.FILES.get("file")
    if upload is None:
        raise Refusal("Choose a file.")
    incoming = ImportFile(upload.name or "", upload)
    digest = context["digest"] = sha256(incoming.content).hexdigest()
    # Answers about one file say nothing about the next.
    is_same = request.POST.get("digest") == digest
    form = AnswersForm(request.POST if is_same else {"time_zone": request.POST.get("time_zone")})
    try:
        dry_run = "confirm" not in request.POST or not form.is_valid()
        added = incoming.add_to_ledger(form.answers(), dry_run=dry_run)
    finally:
        if incoming.sheet:
            context |= _shown(incoming.sheet, form)
    if not form.is_valid():
        raise Refusal(" ".join(str(errors[0]) for errors in form.errors.values()))
    return added


def _shown(sheet: Sheet, form: AnswersForm) -> dict[str, Any]:
    top, left = (str(form.data.get(name, "")) for name in ("top", "left"))
    corner = Corner(
        *(int(text[:6]) if text.isascii() and text.isdigit() else 1 for text in (top, left))
    )
    return {
        "sheet": sheet,
        "form": form,
        "obstacles": sheet.obstacles,
        "grids": [
            build_grid(layout, sheet.tabs.index(layout.tab), corner) for layout in sheet.layouts
        ],
        "corner": corner,
        "names": [(name, form.data.get(f"as-{name}", "")) for name in sheet.names[:MOST_NAMES]],
        "players": Player.objects.all(),
    }


@require_POST
def take_back(request: Request, import_id: UUID) -> HttpResponse:
    with reporting(request, "That import is taken back. A backup from just before is kept."):
        if source := Import.objects.filter(uuid=import_id).first():
            automatic.back_up("before-take-back")
            import_take_back.take_back_import(source)
    return redirect("data")
