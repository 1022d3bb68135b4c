"""Squaring up with someone who goes home early."""

from functools import partial
from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from napalm_ledger.books.actions import payments
from napalm_ledger.books.actions.preconditions import FiguresAsShown
from napalm_ledger.books.actions.write import Submission
from napalm_ledger.books.models import Player
from napalm_ledger.books.money import fingerprints, plans
from napalm_ledger.engine import money

from .. import older_pages
from ..forms.fields import refusals_as_form_errors
from ..forms.payments import SquareUpForm
from ..http import (
    Request,
    book_or_404,
    page_with_form,
    read_idempotency_key,
    read_shown_fingerprint,
)
from ..presenters.accounts import accounts


@page_with_form
def going_home(request: Request, night_id: UUID, player_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    night, ring = book.night, book.table.ring
    player = get_object_or_404(Player, uuid=player_id, name__in=ring)
    stamp_of_them = partial(fingerprints.of_player, name=player.name)
    others = plans.unpaid_balances(book)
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
            "amount": money.format_plain(abs(balance), night.currency),
        },
    )
    if form.is_valid():
        with refusals_as_form_errors(form, None):
            shown = read_shown_fingerprint(request)
            if not night.closed:  # An old form cannot be meant for a night that has since closed.
                shown = older_pages.shown_fingerprint(request, stamp_of_them(book))
            submission = Submission(
                read_idempotency_key(request), FiguresAsShown(shown, stamp_of_them)
            )
            payments.pay_outside_the_plan(night, submission, form.payment)
            messages.success(request, "The payment is recorded.")
            return redirect("going-home", night.uuid, player.uuid)
    made = night.payments.made().select_related("payer", "payee")
    context = {
        "book": book,
        "account": accounts(book)[player.name],
        "balance": balance,
        "stamp": stamp_of_them(book),
        "form": form,
        "payments": [payment for payment in made if player in (payment.payer, payment.payee)],
    }
    return render(request, "seats/going_home.html", context)
