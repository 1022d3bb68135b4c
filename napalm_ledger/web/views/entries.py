"""Adding, correcting and removing entries, with what each would come to shown first."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from napalm_ledger.books.journal import corrections
from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.journal.corrections import LaterMisfit
from napalm_ledger.engine import entries as e
from napalm_ledger.engine import words
from napalm_ledger.engine.play import replay
from napalm_ledger.engine.refusal import Refusal

from ..forms.entry import EntryForm, RemovalForm, Spot
from ..forms.fields import refusals_beside
from ..forms.hand import with_nobody_in
from ..forms.kinds import MISSABLE, TO_ADD, TO_CORRECT
from ..http import Request, book_or_404, next_page, page_with_form, stamp_of


class _LineGone(Exception):
    pass


def _entry_page(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Hands the view its book. A line may have been voided since the link to it was drawn."""

    @wraps(view)
    def page(request: Request, night_id: UUID, **arguments: Any) -> HttpResponse:
        book = book_or_404(night_id)
        try:
            return view(request, book, **arguments)
        except _LineGone:
            if request.htmx:
                return HttpResponse("That line has been changed or taken back meanwhile.")
            messages.info(request, "That line has been changed or taken back already.")
            return redirect("log", night_id)

    return page_with_form(page)


@_entry_page
def add(request: Request, book: Book, kind: str) -> HttpResponse:
    if kind not in TO_ADD:
        raise Http404
    at = len(book.steps) - book.table.closed
    if before := request.GET.get("before"):
        at = _index_of(book, before)
    return _form_page(request, TO_ADD[kind], Spot(book, at, at))


@_entry_page
def correct(request: Request, book: Book, number: int) -> HttpResponse:
    spot = _spot_of(book, number)
    form_class = TO_CORRECT[type(spot.old[0])]
    if form_class is None:
        raise Http404
    return _form_page(request, form_class, spot)


@_entry_page
def remove(request: Request, book: Book, number: int) -> HttpResponse:
    spot = _spot_of(book, number)
    if book.table.results is not None:
        raise Http404  # Such a night is its one entry: it goes in the bin instead.
    return _form_page(request, RemovalForm, spot)


def _index_of(book: Book, number: int | str) -> int:
    try:
        return book.numbers.index(int(number))
    except ValueError:
        raise _LineGone from None


def _spot_of(book: Book, number: int) -> Spot:
    at = _index_of(book, number)
    if isinstance(book.entries[at], e.Close):
        raise Http404
    span = corrections.hand_around(book, at) or range(at, at + 1)
    return Spot(book, span.start, span.stop)


def _form_page(request: Request, form_class: type[EntryForm], spot: Spot) -> HttpResponse:
    suggested = {"player": request.GET["player"]} if "player" in request.GET else {}
    form = form_class(request.POST or None, spot, suggested)
    if form.is_bound and request.htmx:
        return render(request, "entries/entry.html#outlook", _outlook(form))
    if (stage := request.POST.get("nobody_in", "")) in ("1", "2", "3"):
        with refusals_beside(form, None):
            form = form_class(with_nobody_in(request.POST, int(stage)), spot, suggested)
    elif form.is_bound and form.save(stamp_of(request), undoing_back="undo_back" in request.POST):
        if not spot.is_the_present:
            messages.success(request, "The log is corrected.")
        onward = "table" if spot.is_the_present else "log"
        return redirect(next_page(request, reverse(onward, args=[spot.book.night.uuid])))
    numbers = spot.book.numbers[spot.start :]
    context = {
        "book": spot.book,
        "form": form,
        "old": [words.narrate(step) for step in spot.book.steps[spot.start : spot.stop]],
        "number": numbers[0] if numbers else None,
        "where": _where(spot),
        "missable": MISSABLE,
        "is_removal": form_class is RemovalForm,
    }
    return render(
        request, "entries/entry.html", context | (_outlook(form) if form.is_bound else {})
    )


def _where(spot: Spot) -> str:
    game = spot.book.table_before(spot.start + bool(spot.old)).game
    if spot.is_the_present or not game:
        return ""
    is_hand = spot.old and corrections.is_play(spot.old[0])
    when = f"hand {game.hands}" if is_hand else f"after {words.counted(game.hands, 'deal')}"
    return f"Game {game.number}, {when}"


def _outlook(form: EntryForm) -> dict[str, Any]:
    """What saving the form would come to. It is worked out on a fresh copy of the input."""
    form = type(form)(form.data, form.spot, {})
    outlook: dict[str, Any] = {"book": form.spot.book}
    if not form.is_valid():
        return outlook
    try:
        edit = form.edit
        outlook["consequences"] = corrections.weigh(form.spot.book, edit)
        outlook["sentences"] = [words.narrate(s) for s in replay(edit.entries, form.table)]
    except LaterMisfit as misfit:
        outlook |= {"misfit": misfit, "consequences": misfit.consequences}
    except Refusal as refusal:
        outlook["refusal"] = form.placed(refusal)[1]
    return outlook
