"""How to play, with a night's own house rules."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_safe

from napalm_ledger.books.journal.book import Book, readable_books
from napalm_ledger.books.models import Night
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.play import replay
from napalm_ledger.engine.rules import HouseRules

from ..guests import guest_or_404
from ..http import Request, book_or_404, public


@require_safe
def for_host(request: Request, night_id: UUID | None = None) -> HttpResponse:
    if night_id is None:
        tonight = next(readable_books(Night.objects.open().newest_first()[:1]), None)
        return _page(request, tonight, reverse("home"))
    return _page(request, book_or_404(night_id), reverse("table", args=[night_id]))


@public
@require_safe
def for_watcher(request: Request, token: str) -> HttpResponse:
    guest = guest_or_404(request, token)
    return _page(request, guest.book(), guest.home)


def _page(request: Request, book: Book | None, back: str) -> HttpResponse:
    game = book.table.latest_game if book else None
    rules = game.rules if game else HouseRules()
    tie = replay(
        [
            *map(e.Join, ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"]),
            e.StartGame("Flo", rules),
            e.Deal(),
            e.Round(yes=("Ana", "Ben", "Cy"), winners=("Ana", "Ben")),
        ]
    )[-1]
    context = {
        "back": back,
        "night": book.night if book else None,
        "rules": rules,
        "tie": tie,
        "tie_cost": sum(payment.chips for payment in tie.side_payments),
    }
    return render(request, "guide/guide.html", context)
