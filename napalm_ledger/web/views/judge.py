"""Who wins? The cards arrive in a request's body, and go no further than its reply."""

from uuid import UUID

from django.http import HttpResponse, JsonResponse
from django.urls import reverse

from napalm_ledger.books.journal.book import Book
from napalm_ledger.engine.judge import judge_hands
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.rules import STAGES

from ..guests import guest_or_404
from ..http import Request, book_or_404, page_or_part, page_with_form, public
from ..presenters.judging import DECK, Picking


@page_with_form
def for_host(request: Request, night_id: UUID | None = None) -> HttpResponse:
    if night_id is None:
        return _page(request, None, reverse("home"))
    return _page(request, book_or_404(night_id), reverse("table", args=[night_id]))


@public
@page_with_form
def for_watcher(request: Request, token: str) -> HttpResponse:
    guest = guest_or_404(request, token)
    return _page(request, guest.book(), guest.home)


def _page(request: Request, book: Book | None, back: str) -> HttpResponse:
    if request.method == "POST" and "state" not in request.POST:
        return _as_data(request.POST.getlist("hand"))
    stage = book.table.hand.stage if book and book.table.hand else STAGES[1]
    picking = Picking.read(request.POST.get("state", ""), stage.cards)
    picking.tap(request.POST.get("tap", ""))
    hands, verdict = picking.judged()
    context = {"back": back, "stages": STAGES, "deck": DECK.values(), "picking": picking}
    return page_or_part(
        request, "judge/judge.html", "hands", context | {"hands": hands, "verdict": verdict}
    )


def _as_data(hands: list[str]) -> HttpResponse:
    try:
        verdict = judge_hands(hands)
    except Refusal as refusal:
        return JsonResponse({"why": str(refusal), "names": [], "winners": []})
    return JsonResponse({"why": verdict.why, "names": verdict.names, "winners": verdict.winners})
