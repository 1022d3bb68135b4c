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
from napalm_ledger.engine.table import Step

from ..guests import guest_or_404
from ..http import Request, book_or_404, public


@require_safe
def for_host(request: Request, night_id: UUID | None = None) -> HttpResponse:
    """Show the guide with the rules of this night, or else of the latest open one."""
    if night_id is None:
        tonight = next(readable_books(Night.objects.open().newest_first()[:1]), None)
        return _render_guide(request, tonight, reverse("home"))
    return _render_guide(request, book_or_404(night_id), reverse("table", args=[night_id]))


@public
@require_safe
def for_guest(request: Request, token: str) -> HttpResponse:
    guest = guest_or_404(request, token)
    return _render_guide(request, guest.book(), guest.home)


def _render_guide(request: Request, book: Book | None, back_url: str) -> HttpResponse:
    game = book.table.latest_game if book else None
    rules = game.rules if game else HouseRules()
    tie = _example_tie(rules)
    context = {
        "back": back_url,
        "night": book.night if book else None,
        "rules": rules,
        "tie": tie,
        "tie_cost": sum(payment.chips for payment in tie.side_payments),
    }
    return render(request, "guide/guide.html", context)


def _example_tie(rules: HouseRules) -> Step:
    """Play a showdown that two of three players win, so that the guide's figures fit the rules."""
    entries: list[e.Entry] = [
        *(e.Join(name) for name in ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"]),
        e.StartGame("Flo", rules),
        e.Deal(),
        e.Round(yes=("Ana", "Ben", "Cy"), winners=("Ana", "Ben")),
    ]
    return replay(entries)[-1]
