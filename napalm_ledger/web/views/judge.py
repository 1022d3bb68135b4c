"""Who wins? The cards arrive in a request's body, and go no further than its reply."""

from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.shortcuts import render
from django.urls import reverse

from napalm_ledger.books.journal.book import Book, load
from napalm_ledger.engine.judge import RANKS, SUITS, judge
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.rules import MOST_SEATS, STAGES

from ..http import Request, book_or_404, page_with_form, public, watched_or_404

_SUIT_NAMES = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
_DECK = [
    (rank + suit, rank.replace("T", "10"), sign, _SUIT_NAMES[suit])
    for suit, sign in SUITS.items()
    for rank in reversed(RANKS)
]


@page_with_form
def for_host(request: Request, night_id: UUID | None = None) -> HttpResponse:
    if night_id is None:
        return _page(request, None, reverse("home"))
    return _page(request, book_or_404(night_id), reverse("table", args=[night_id]))


@public
@page_with_form
def for_watcher(request: Request, token: str) -> HttpResponse:
    return _page(request, load(watched_or_404(token)), reverse("watch", args=[token]))


def _page(request: Request, book: Book | None, back: str) -> HttpResponse:
    if request.method == "POST":
        try:
            verdict = judge(request.POST.getlist("hand"))
        except Refusal as refusal:
            return JsonResponse({"why": str(refusal), "names": [], "winners": []})
        return JsonResponse(
            {"why": verdict.why, "names": verdict.names, "winners": verdict.winners}
        )
    hand = book.table.hand if book else None
    context = {
        "back": back,
        "stages": STAGES,
        "stage": hand.stage if hand else STAGES[1],
        "deck": _DECK,
        "hands": range(1, MOST_SEATS + 1),
    }
    return render(request, "judge/judge.html", context)
