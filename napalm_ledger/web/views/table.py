"""The table: its page, its saves and its poll."""

from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from napalm_ledger.books.actions.held_saves import apply_held_saves
from napalm_ledger.books.journal.book import (
    current_poll_fingerprint,
    load_book,
)
from napalm_ledger.books.journal.fixes import hand_around, is_part_of_a_hand
from napalm_ledger.books.models import Night

from .. import older_pages
from ..forms import saves
from ..http import Request, book_or_404, night_or_404, page_with_form
from ..presenters import table_data


@page_with_form
def table(request: Request, night_id: UUID) -> HttpResponse:
    night = night_or_404(night_id)
    if request.method == "POST":
        if request.content_type == "application/json":
            return _apply_saves(request, night)
        return older_pages.save_from_table(request, night)
    book = load_book(night)
    if night.binned or book.table.results is not None:
        return redirect(night)
    seats = [
        (book.attendance_ids[name], name, book.table.nets[name], book.table.tokens(name))
        for name in book.table.seated
    ]
    context = {"book": book, "seats": seats, "data": table_data.live(book)}
    return render(request, "table/table.html", context)


@require_safe
def state(request: Request, night_id: UUID) -> HttpResponse:
    night = night_or_404(night_id)
    if "stamp" not in request.GET:
        return older_pages.poll_from_table(request, night)
    if request.GET["stamp"] == current_poll_fingerprint(night):
        return HttpResponse(status=204)
    return JsonResponse(table_data.live(load_book(night)))


@require_safe
def more(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    played = [at for at, entry in enumerate(book.entries) if is_part_of_a_hand(entry)]
    hand = hand_around(book, played[-1]) if played else None
    context = {"book": book, "latest_deal": book.line_numbers[hand.start] if hand else None}
    return render(request, "table/more.html", context)


def _apply_saves(request: Request, night: Night) -> HttpResponse:
    outcome = apply_held_saves(night, saves.from_json(request.body))
    reply = {
        "landed": outcome.accepted,
        "refusal": str(outcome.refusal) if outcome.refusal else None,
        "ledger": table_data.live(outcome.book),
    }
    return JsonResponse(reply)
