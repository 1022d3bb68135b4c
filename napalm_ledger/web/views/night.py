"""Looking back at one night, and keeping its details."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST, require_safe

from napalm_ledger.books.journal import nights
from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.money import stamps
from napalm_ledger.engine import money, story
from napalm_ledger.engine.entries import Deal

from ..forms.fields import refusals_beside
from ..forms.kinds import MISSABLE
from ..forms.night import DetailsForm
from ..http import Request, book_or_404, night_or_404, page_or_part, page_with_form, reporting
from ..presenters import charts, logbook, table_data
from ..presenters.accounts import accounts


@require_safe
def review(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    context = {
        "book": book,
        "accounts": accounts(book),
        "is_owing": book.night.debts.due().exists(),
        "chart": _nets_chart(book),
        "games": [
            (game, charts.race(game, book.players)) for game in story.games(book.steps) if game.race
        ],
        "turning_points": list(story.turning_points(book.steps)),
        "sections": logbook.sections(book, with_voided=False),
    }
    return render(request, "night/night.html", context)


@require_safe
def step(request: Request, night_id: UUID, number: int) -> HttpResponse:
    book = book_or_404(night_id)
    if not 1 <= number <= len(book.steps):
        raise Http404
    deals = [at for at, entry in enumerate(book.entries, 1) if isinstance(entry, Deal)]
    context = {
        "book": book,
        "number": number,
        "game": book.steps[number - 1].after.latest_game,
        "news": book.narrate(book.steps[number - 1]),
        "data": table_data.replayed(book, number),
        "onward": [
            ("Hand before", max((at for at in deals if at < number), default=None)),
            ("Back", number - 1),
            ("Next", number + 1 if number < len(book.steps) else None),
            ("Next hand", next((at for at in deals if at > number), None)),
        ],
    }
    return render(request, "night/step.html", context)


@require_safe
def log(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    sections = logbook.sections(book, with_voided=True)
    context = {"book": book, "sections": sections[::-1], "missable": MISSABLE}
    return render(request, "night/log.html", context)


@page_with_form
def edit(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    form = DetailsForm(request.POST, book)
    context = {"book": book, "form": form, "stamp": stamps.of_night(book)}
    unforgiving = "unforgive" in request.POST
    if form.is_valid():
        with refusals_beside(form, None):
            if form.changes_money:
                context["consequences"] = nights.weigh(book, **form.details)
            if not request.htmx:
                shown = request.POST.get("shown") if form.changes_money else None
                nights.edit(book.night, shown=shown, unforgiving=unforgiving, **form.details)
                messages.success(request, "The details are saved.")
                return redirect(book.night)
    return page_or_part(request, "night/edit.html", "outlook", context)


@require_POST
def move_to_or_from_bin(request: Request, night_id: UUID) -> HttpResponse:
    night, binned = night_or_404(night_id), "bring_back" not in request.POST
    with reporting(request, "" if binned else "The night is back."):
        nights.set_binned(night, binned)
    return redirect(night)


def _nets_chart(book: Book) -> charts.LineChart | None:
    points = story.nets_by_hand(book.steps)
    nets = {book.players[name]: [at.get(name, 0) for _, at in points] for name in book.table.ring}
    hands = [label for label, _ in points]
    return charts.lines(
        hands, nets, lambda n: money.chips(n, signed=True), charts.MOST_POINTS_IN_A_NIGHT
    )
