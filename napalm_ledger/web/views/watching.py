"""Following a night from a phone, by a link that can only read."""

from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from napalm_ledger.books.journal.book import as_stored, current_poll_stamp, load
from napalm_ledger.books.models import Night
from napalm_ledger.engine.table import Table

from .. import network
from ..http import Request, book_or_404, page_with_form, public, reporting, watched_or_404
from ..models import WatchLink
from ..presenters import news
from ..presenters.settlement import Settlement

LOG_LINES = 15


@page_with_form
def share(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    links = WatchLink.objects.filter(night=book.night)
    if request.method == "POST":
        with reporting(request), transaction.atomic():
            night = as_stored(book.night)
            if "revoke" in request.POST:
                links.delete()
            else:
                WatchLink.objects.get_or_create(night=night)
        return redirect("share", night_id)
    link = links.first()
    context = {
        "book": book,
        "link": network.origin_for_guests(request) + link.get_absolute_url() if link else None,
        "is_unreachable": network.is_only_local(),
    }
    return render(request, "watching/share.html", context)


@public
@require_safe
def watch(request: Request, token: str) -> HttpResponse:
    night = watched_or_404(token)
    if "me" not in request.GET:
        context = _context(request, night, token, _stamp(night), "log" in request.GET)
        return render(request, "watching/watch.html", context)
    response = redirect("watch", token)
    chosen = request.GET["me"] if request.GET["me"].isascii() else ""
    response.set_cookie("me", chosen[:20] if chosen.isdigit() else "", path=request.path)
    return response


@public
@require_safe
def state(request: Request, token: str) -> HttpResponse:
    night = watched_or_404(token)
    stamp = _stamp(night)
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    context = _context(request, night, token, stamp, "log" in request.GET)
    return HttpResponse(render_to_string("watching/watch.html#night", context))


def _stamp(night: Night) -> str:
    """Changes whenever what a watcher sees does."""
    parts = [current_poll_stamp(night)]
    if night.closed:
        parts += night.payments.aggregate(Count("pk"), Count("taken_back_at")).values()
    return "-".join(map(str, parts))


def _context(
    request: Request, night: Night, token: str, stamp: str, whole_log: bool
) -> dict[str, Any]:
    book = load(night)
    table, me = book.table, book.names.get(request.COOKIES.get("me", ""))
    mine_first = sorted(table.ring, key=lambda name: (name != me, name not in table.seated))
    paying = next((step for step in reversed(book.steps) if step.side_payments), None)
    told = book.steps if whole_log else book.steps[-LOG_LINES:]
    context: dict[str, Any] = {
        "book": book,
        "table": table,
        "token": token,
        "stamp": stamp,
        "me": me,
        "everyone": [(book.refs[name], name) for name in table.ring],
        "standings": [_standing(table, name) for name in mine_first],
        "news": news.latest_news(book),
        "side_payments": paying.side_payments if paying else (),
        "log": [book.narrate(step) for step in reversed(told)],
        "whole_log": whole_log,
        "has_more_log": len(told) < len(book.steps),
    }
    if table.closed:
        settlement = Settlement(book, with_combined=False)
        plan = sorted(
            settlement.handovers, key=lambda h: me not in (h.debt.payer.name, h.debt.payee.name)
        )
        results = sorted(settlement.accounts.values(), key=lambda found: found.player.name != me)
        context |= {"results": results, "plan": plan, "bank": settlement.bank}
    return context


def _standing(table: Table, name: str) -> dict[str, Any]:
    dealer = table.game.dealer if table.game and table.hand else table.next_dealer
    return {
        "name": name,
        "net": table.nets[name],
        "tokens": table.tokens(name),
        "stack": table.stack(name) if table.bought else None,
        "is_seated": name in table.seated,
        "is_dealer": name == dealer,
        "is_one_from_the_pot": table.game and table.game.is_one_from_the_pot(name),
    }
