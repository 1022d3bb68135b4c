"""The table: its page, its one kind of save, its poll and its previews."""

import json
from dataclasses import asdict
from typing import Any
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpResponse, JsonResponse, QueryDict
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from napalm_ledger.books.journal import main_button, writing
from napalm_ledger.books.journal.book import Book, current_version, load
from napalm_ledger.books.journal.corrections import hand_around, is_play
from napalm_ledger.engine import entries as e
from napalm_ledger.engine import story
from napalm_ledger.engine.play import apply
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.table import Table

from ..http import Request, book_or_404, night_or_404, page_with_form, stamp_of
from ..presenters import announcements, felt
from ..presenters.announcements import Announcement

FRAGMENT = "table/table.html#table"


@page_with_form
def table(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    if request.method == "POST":
        return _save(request, book)
    if book.night.binned or book.table.results is not None:
        return redirect(book.night)
    return render(request, "table/table.html", _context(book))


@require_safe
def state(request: Request, night_id: UUID) -> HttpResponse:
    night = night_or_404(night_id)
    if request.GET.get("version") == str(current_version(night)):
        return HttpResponse(status=204)
    return _fragment(load(night))


@require_safe
def preview(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    if request.GET.get("version") != str(book.version):
        return HttpResponse(status=204)  # The marks are for another table. Its poll will say so.
    said, is_ready = _foretell(book.table, request.GET)
    html = render_to_string("table/announcement.html", {"said": said}) if is_ready else ""
    return JsonResponse({"label": said.button, "html": html})


@require_safe
def more(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    played = [at for at, entry in enumerate(book.entries) if is_play(entry)]
    hand = hand_around(book, played[-1]) if played else None
    context = {"book": book, "latest_deal": book.numbers[hand.start] if hand else None}
    return render(request, "table/more.html", context)


def _save(request: Request, book: Book) -> HttpResponse:
    stamp = stamp_of(request)
    try:
        match request.POST.get("action"):
            case "record":
                book = writing.record(book, stamp, [_next_entry(book.table, request.POST)])
            case "undo":
                book = writing.undo(book, stamp)
            case "redo":
                book = writing.redo(book, stamp)
            case _:
                raise BadRequest("The action is unknown.")
    except writing.Repeated:
        book = load(book.night)
    except Refusal as refusal:
        return _fragment(load(book.night), refusal)
    return _fragment(book)


def _next_entry(table: Table, marks: QueryDict) -> e.Entry:
    marked = e.Round(*(tuple(marks.getlist(key)) for key in ("yes", "challengers", "winners")))
    return main_button.next_entry(table, marked)


def _foretell(table: Table, marks: QueryDict) -> tuple[Announcement, bool]:
    try:
        said = announcements.announce(apply(table, _next_entry(table, marks)))
    except Refusal as refusal:
        return Announcement(str(refusal), ""), False
    return said or Announcement("Record", ""), True


def _fragment(book: Book, refusal: Refusal | None = None) -> HttpResponse:
    html = render_to_string(FRAGMENT, _context(book) | {"refusal": refusal})
    return HttpResponse(html, status=409 if refusal else 200)


def _context(book: Book) -> dict[str, Any]:
    table, played = book.table, announcements.just_played(book)
    unmarked, is_ready = _foretell(table, QueryDict())
    seats = felt.seats(table, played)
    undone = announcements.just_undone_round(book)
    games = [] if table.game else story.games(book.steps)
    return {
        "book": book,
        "table": table,
        "seats": seats,
        **felt.middle(table),
        "rounds": felt.round_names(table),
        "last_to_declare": next(reversed(felt.speaking_order(table)), ""),
        "shortest": min((s.name for s in seats if s.is_short), key=table.stack, default=None),
        "label": unmarked.button,
        "is_ready": is_ready,
        "said": announcements.announce(played) if played else None,
        "news": announcements.latest_news(book),
        "undone": json.dumps(asdict(undone)) if undone else "",
        "last_game": games[-1] if games else None,
        "champion": table.finished[-1].winner if games else None,
    }
