"""Who is at the table, and squaring up with someone who goes home."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from napalm_ledger.books.models import Player
from napalm_ledger.books.money import payments, plans
from napalm_ledger.engine import money

from ..forms.fields import refusals_beside
from ..forms.payments import SquareUpForm
from ..http import Request, book_or_404, key_of, page_with_form
from ..presenters import settlement


@require_safe
def seats(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    table = book.table
    rows = [
        (book.players[name], name in table.seated, table.nets[name], table.stack(name))
        for name in table.ring
    ]
    return render(request, "seats/seats.html", {"book": book, "rows": rows})


@page_with_form
def going_home(request: Request, night_id: UUID, player_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    night, ring = book.night, book.table.ring
    player = get_object_or_404(Player, uuid=player_id, name__in=ring)
    others = plans.balances(book)
    balance = others.pop(player.name)
    form = SquareUpForm(
        request.POST or None,
        currency=night.currency,
        name=player.name,
        others=[name for name in ring if name in others],
        initial={
            "direction": "is_paid" if balance > 0 else "pays",
            # Whoever stands furthest the other way: the bank, where there is one.
            "other": min(others, key=lambda name: others[name] * balance, default=None),
            "amount": money.plain(abs(balance), night.currency),
        },
    )
    if form.is_valid():
        other = book.players[form.cleaned_data["other"]]
        pair = (player, other) if form.cleaned_data["direction"] == "pays" else (other, player)
        with refusals_beside(form, "amount"):
            payments.square_up(key_of(request), night, *pair, form.cleaned_data["amount"])
            messages.success(request, "The payment is recorded.")
            return redirect("going-home", night.uuid, player.uuid)
    made = night.payments.select_related("payer", "payee")
    context = {
        "book": book,
        "account": settlement.accounts(book)[player.name],
        "balance": balance,
        "owed": abs(balance),
        "form": form,
        "payments": [payment for payment in made if player in (payment.payer, payment.payee)],
    }
    return render(request, "seats/going_home.html", context)
