"""Adding, correcting and removing entries, with what each would come to shown first."""

from collections.abc import Callable
from functools import wraps
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from napalm_ledger.books.actions.write import is_key_used
from napalm_ledger.books.journal import fixes
from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.journal.edits import Edit, LaterEntryRefused
from napalm_ledger.books.money import preview
from napalm_ledger.books.money.preview import Preview
from napalm_ledger.engine import entries as e
from napalm_ledger.engine import words
from napalm_ledger.engine.refusal import Refusal

from ..forms.entry import EntryForm, EntryPlace
from ..forms.fixes import RemovalForm, SwapForm
from ..forms.kinds import MISSABLE, TO_ADD, TO_CORRECT
from ..http import Request, book_or_404, key_of, next_page, page_with_form, submission_of

MOST_SENTENCES = 6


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
            if request.POST and not request.htmx and is_key_used(book.night, key_of(request)):
                return redirect(next_page(request, reverse("log", args=[night_id])))  # A repeat.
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
    return _form_page(request, TO_ADD[kind], EntryPlace(book, at, at))


@_entry_page
def correct(request: Request, book: Book, number: int) -> HttpResponse:
    at = _index_of(book, number)
    form_class = TO_CORRECT[type(book.entries[at])]
    if form_class is None:
        raise Http404
    return _form_page(request, form_class, EntryPlace(book, at, at + 1))


@_entry_page
def remove(request: Request, book: Book, number: int) -> HttpResponse:
    at = _index_of(book, number)
    if e.topic_of(book.entries[at]) is e.Topic.NIGHT:
        raise Http404  # A closing is taken back by reopening, and results by deleting the night.
    return _form_page(request, RemovalForm, EntryPlace(book, at, at + 1))


@_entry_page
def swap(request: Request, book: Book) -> HttpResponse:
    return _form_page(request, SwapForm, EntryPlace(book, 0, 0))


def _index_of(book: Book, number: int | str) -> int:
    try:
        return book.line_numbers.index(int(number))
    except ValueError:
        raise _LineGone from None


def _form_page(request: Request, form_class: type[EntryForm], spot: EntryPlace) -> HttpResponse:
    book = spot.book
    suggested = {"player": request.GET["player"]} if "player" in request.GET else {}
    form = form_class(request.POST or None, spot, suggested)
    if form.is_bound and request.htmx:
        return render(request, "entries/entry.html#outlook", _outlook(form))
    if form.is_bound and form.save(submission_of(request, book)):
        log, table = (reverse(page, args=[book.night.uuid]) for page in ("log", "table"))
        onward = next_page(request, table if spot.is_the_present else log)
        if onward == log:  # Elsewhere the change shows for itself.
            messages.success(request, "The log is corrected.")
        return redirect(onward)
    hand = fixes.hand_around(book, spot.start) if spot.old else None
    is_whole_hand = hand and hand.start == spot.start and form_class is RemovalForm
    told = hand if hand and is_whole_hand else range(spot.start, spot.stop)
    context = {
        "book": book,
        "form": form,
        "old": [book.narrate(book.steps[at]) for at in told],
        "number": book.line_numbers[spot.start] if spot.old else None,
        "deal": book.line_numbers[hand.start] if hand else None,
        "is_round": bool(spot.old) and isinstance(spot.old[0], e.Round),
        "where": _where(spot),
        "missable": MISSABLE,
        "is_removal": form_class is RemovalForm,
    }
    return render(
        request, "entries/entry.html", context | (_outlook(form) if form.is_bound else {})
    )


def _where(spot: EntryPlace) -> str:
    table = spot.book.table_before(spot.start + bool(spot.old))
    game = spot.table.game if spot.table.hand else table.game
    if spot.is_the_present or not game:
        return ""
    in_a_hand = spot.table.hand or table.hand
    when = f"hand {game.hands}" if in_a_hand else f"after {words.pluralize(game.hands, 'deal')}"
    return f"Game {game.number}, {when}"


def _outlook(form: EntryForm) -> dict[str, Any]:
    """What saving the form would come to. It is worked out on a fresh copy of the input."""
    form, book = type(form)(form.data, form.spot, {}), form.spot.book
    outlook: dict[str, Any] = {"book": book}
    if not form.is_valid():
        return outlook
    try:
        edit = form.plain_edit()
        outlook |= _told(book, edit, preview.preview_edit(book, edit))
        if "drop_count" in form.data:
            outlook["consequences"] = preview.preview_edit(book, form.edit)
    except LaterEntryRefused as misfit:
        outlook |= {
            "misfit": misfit,
            "consequences": preview.preview_edit(book, misfit.undoing_back),
        }
    except Refusal as refusal:
        outlook["refusal"] = form.placed(refusal)[1]
    return outlook


def _told(book: Book, edit: Edit, consequences: Preview) -> dict[str, Any]:
    steps = consequences.after.steps[edit.start :][: len(edit.entries)]
    moves_chips = any(difference.net for difference in consequences.differences)
    counted = fixes.count_transfers(book, edit) if moves_chips else []
    return {
        "consequences": consequences,
        "sentences": [book.narrate(step) for step in steps if len(steps) <= MOST_SENTENCES],
        "counted": [book.describe(entry) for entry in counted],
    }
