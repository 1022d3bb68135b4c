"""One hand of a night: reading it, starring it, and stepping through it on the felt."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from napalm_ledger.books.actions.stars import set_star
from napalm_ledger.books.journal import stars
from napalm_ledger.books.journal.book import load_book
from napalm_ledger.engine import story
from napalm_ledger.engine.refusal import Refusal

from ..forms.night import StarForm
from ..http import Request, book_or_404, night_or_404, page_with_form, reporting
from ..presenters import logbook, table_data


@page_with_form
def hand(request: Request, night_id: UUID, game: int, number: int) -> HttpResponse:
    book = book_or_404(night_id)
    deals = stars.hands_by_deal_line(book)
    deal = next((line for line, hand in deals.items() if hand[:2] == (game, number)), None)
    if deal is None:
        messages.info(request, "That hand is no longer part of this night.")
        return redirect(book.night)
    caption = book.night.stars.get(str(deal))
    form = StarForm(request.POST or None, initial={"deal": deal, "caption": caption})
    if form.is_valid():
        with reporting(request):
            set_star(book.night, **form.cleaned_data)
        return redirect(request.path)
    hands, anchor = list(deals.values()), f"g{game}h{number}"
    at = hands.index(deals[deal])
    context = {
        "book": book,
        "hand": deals[deal],
        "lines": next(s.lines for s in logbook.sections(book) if s.anchor == anchor),
        "before": hands[at - 1] if at else None,
        "after": hands[at + 1] if hands[at + 1 :] else None,
        "form": form,
        "is_starred": caption is not None,
    }
    return render(request, "night/hand.html", context)


@require_POST
def star_from_the_table(request: Request, night_id: UUID) -> HttpResponse:
    night, form = night_or_404(night_id), StarForm(request.POST)
    if not form.is_valid():
        return HttpResponse(status=400)
    try:
        book = set_star(night, form.cleaned_data["deal"], form.cleaned_data["is_on"])
    except Refusal:
        book = load_book(night)  # The table then shows which hand the star is for now.
    return JsonResponse(table_data.live(book))


@require_safe
def step(request: Request, night_id: UUID, number: int) -> HttpResponse:
    book = book_or_404(night_id)
    if not 1 <= number <= len(book.steps):
        raise Http404
    hands = story.split_into_hands(book.steps)
    begun = [hand for hand in hands if hand.span.start < number]
    over, to_come = [h for h in begun if h.span.stop < number], hands[len(begun) :]
    back = reverse("hand", args=[night_id, *begun[-1][:2]]) if begun else None
    context = {
        "book": book,
        "back": back,
        "number": number,
        "game": book.steps[number - 1].after.latest_game,
        "news": book.narrate(book.steps[number - 1]),
        "data": table_data.replayed(book, number),
        "onward": [
            ("Hand before", over[-1].span.start + 1 if over else None),
            ("Back", number - 1),
            ("Next", number + 1 if number < len(book.steps) else None),
            ("Next hand", to_come[0].span.start + 1 if to_come else None),
        ],
    }
    return render(request, "night/step.html", context)
