"""Following from a phone, by a link that can only read."""

import re
from datetime import timedelta
from typing import Any

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from napalm_ledger.books.journal.book import Book, current_poll_fingerprint, fingerprint
from napalm_ledger.books.models import Night, Player
from napalm_ledger.books.statistics.league import latest_league

from .. import older_pages
from ..guests import Guest, guest_or_404, looking_back_or_404
from ..http import Request, public
from ..presenters import news
from ..presenters.history import night_rows
from ..presenters.night import NightStory
from ..presenters.recap import layout
from ..presenters.settlement import Settlement

LOG_LINES = 15
NIGHTS_A_PAGE = 20
WHO = "napalm_guest"


@public
@require_safe
def watch(request: Request, token: str) -> HttpResponse:
    guest = guest_or_404(request, token)
    if "me" not in request.GET:
        return render(request, "watching/watch.html", _context(request, guest, _stamp(guest)))
    response = redirect(guest.home)
    response.set_cookie(WHO, _chosen(request.GET["me"], guest), timedelta(days=365), samesite="Lax")
    return response


@public
@require_safe
def state(request: Request, token: str) -> HttpResponse:
    guest = guest_or_404(request, token)
    stamp = _stamp(guest)
    if request.GET.get("stamp") == stamp:
        return HttpResponse(status=204)
    context = _context(request, guest, stamp)
    return HttpResponse(render_to_string("watching/watch.html#night", context))


@public
@require_safe
def recap(request: Request, token: str) -> HttpResponse:
    return _recap(request, guest_or_404(request, token))


@public
@require_safe
def past_night(request: Request, token: str, past: int) -> HttpResponse:
    guest = looking_back_or_404(request, token)
    return _recap(request, guest._replace(night=get_object_or_404(Night.objects.closed(), pk=past)))


@public
@require_safe
def history(request: Request, token: str) -> HttpResponse:
    guest, nights = looking_back_or_404(request, token), Night.objects.closed().newest_first()
    page = Paginator(nights, NIGHTS_A_PAGE).get_page(request.GET.get("page"))
    context = {"guest": guest, "league": latest_league(), "page": page, "rows": night_rows(page)}
    return render(request, "watching/history.html", context | {"today": Night.objects.today()})


def _recap(request: Request, guest: Guest) -> HttpResponse:
    if not (book := guest.book()):
        raise Http404
    told = NightStory(book, with_history=guest.sees_history)
    context = {"guest": guest, "book": book, "told": told, "recap": layout(told)}
    return render(request, "night/recap.html", context)


def _chosen(asked: str, guest: Guest) -> str:
    """Validate whom a guest says they are: a player's id, or "nobody"."""
    asked = older_pages.player_id_of_attendance(asked, guest.night) or asked
    return asked if re.fullmatch("[-0-9a-f]{36}|nobody", asked) else ""


def _stamp(guest: Guest) -> str:
    """Changes whenever what a guest sees does."""
    night = guest.night
    if not night:
        return "none"
    paid = night.closed and night.payments.aggregate(Count("pk"), Count("taken_back_at"))
    return fingerprint(current_poll_fingerprint(night), paid, guest.sees_history)


def _context(request: Request, guest: Guest, stamp: str) -> dict[str, Any]:
    book, who = guest.book(), request.COOKIES.get(WHO, "")
    choices = [book.players[name] for name in book.table.money_won(0)] if book else []
    if guest.route == "group":
        choices += [one for one in Player.objects.filter(archived=False) if one not in choices]
    me = next((player for player in choices if str(player.uuid) == who), None)
    context = {
        "guest": guest,
        "stamp": stamp,
        "me": me,
        "choices": choices,
        "has_chosen": bool(me) or who == "nobody",
        "whole_log": "log" in request.GET,
    }
    return context | (_night(book, me, guest, "log" in request.GET) if book else {})


def _night(book: Book, me: Player | None, guest: Guest, whole_log: bool) -> dict[str, Any]:
    table, mine = book.table, me and me.name
    mine_first = sorted(table.ring, key=lambda name: (name != mine, name not in table.seated))
    paying = next((step for step in reversed(book.steps) if step.side_payments), None)
    shown = book.steps if whole_log else book.steps[-LOG_LINES:]
    context: dict[str, Any] = {
        "book": book,
        "table": table,
        "told": NightStory(book, with_history=guest.sees_history),
        "standings": [_standing(book, name) for name in mine_first],
        "news": news.latest_news(book),
        "side_payments": paying.side_payments if paying else (),
        "log": [book.narrate(step) for step in reversed(shown)],
        "has_more_log": len(shown) < len(book.steps),
    }
    if table.closed:
        settlement = Settlement(book, with_combined=False)
        plan = sorted(settlement.handovers, key=lambda h: me not in (h.debt.payer, h.debt.payee))
        is_in_it = any(me in (line.debt.payer, line.debt.payee) for line in plan)
        context |= {"plan": plan, "bank": settlement.bank}
        context["is_square"] = mine in table.ring and not is_in_it
    return context


def _standing(book: Book, name: str) -> dict[str, Any]:
    table = book.table
    dealer = table.game.dealer if table.game and table.hand else table.next_dealer
    return {
        "player": book.players[name],
        "net": table.nets[name],
        "tokens": table.tokens(name),
        "stack": table.stack(name) if table.bought else None,
        "is_seated": name in table.seated,
        "is_dealer": name == dealer,
        "is_one_from_the_pot": table.game and table.game.is_one_from_the_pot(name),
    }
