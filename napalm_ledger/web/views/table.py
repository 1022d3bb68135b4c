"""The table: its page, its saves and its poll."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from napalm_ledger.books.actions import held_saves
from napalm_ledger.books.journal.book import (
    Book,
    current_poll_fingerprint,
    current_version,
    load_book,
)
from napalm_ledger.books.journal.corrections import hand_around, is_play
from napalm_ledger.books.models import Night
from napalm_ledger.engine.rules import STAGES

from ..forms import saves
from ..http import Request, book_or_404, night_or_404, page_with_form
from ..presenters import table_data


@page_with_form
def table(request: Request, night_id: UUID) -> HttpResponse:
    night = night_or_404(night_id)
    if request.method == "POST":
        is_json = request.content_type == "application/json"
        return _land(request, night) if is_json else _land_from_an_old_page(request, night)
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
        is_current = request.GET.get("version") == str(current_version(night))
        return (
            HttpResponse(status=204) if is_current else _for_an_old_page(request, load_book(night))
        )
    if request.GET["stamp"] == current_poll_fingerprint(night):
        return HttpResponse(status=204)
    return JsonResponse(table_data.live(load_book(night)))


@require_safe
def preview(request: Request, night_id: UUID) -> HttpResponse:
    """Only a page of version 1.0.0 asks, and it records a round without an answer."""
    return HttpResponse(status=204)


@require_safe
def more(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    played = [at for at, entry in enumerate(book.entries) if is_play(entry)]
    hand = hand_around(book, played[-1]) if played else None
    context = {"book": book, "latest_deal": book.line_numbers[hand.start] if hand else None}
    return render(request, "table/more.html", context)


def _land(request: Request, night: Night) -> HttpResponse:
    book, landed, refusal = held_saves.apply_held_saves(night, saves.from_json(request.body))
    reply = {"landed": landed, "refusal": refusal and str(refusal)}
    return JsonResponse(reply | {"ledger": table_data.live(book)})


def _land_from_an_old_page(request: Request, night: Night) -> HttpResponse:
    save = saves.from_fields(request.POST)
    book, _, refusal = held_saves.apply_held_saves(night, [save])
    if not refusal:
        return _for_an_old_page(request, book)
    marks = book.describe(save.marked) if save.marked.yes else "No seat was marked."
    messages.error(request, f"{refusal} {marks}")  # For the page that it reloads into.
    return _for_an_old_page(request, book, str(refusal))


def _for_an_old_page(request: Request, book: Book, refusal: str = "") -> HttpResponse:
    # Its script files the marks under this name, where the page that it reloads into finds them.
    game, hand = book.table.game, book.table.hand
    played = game and game.hands * len(STAGES) - (len(STAGES) - hand.rounds if hand else 0)
    context = {"book": book, "refusal": refusal, "round": game and f"{game.number}-{played}"}
    return render(request, "table/outdated.html", context, status=409 if refusal else 200)
