"""The settle page, and what is done from it."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from napalm_ledger.books.actions import nights, payments
from napalm_ledger.books.actions.preconditions import FiguresAsShown
from napalm_ledger.books.actions.write import Submission
from napalm_ledger.books.models import Debt
from napalm_ledger.books.money import fingerprints, plans
from napalm_ledger.engine import money
from napalm_ledger.engine.refusal import Refusal

from ..forms.fields import refusals_as_form_errors
from ..forms.payments import PaymentForm
from ..http import (
    Request,
    book_or_404,
    night_or_404,
    page_with_form,
    read_idempotency_key,
    read_shown_fingerprint,
    redirect_whole_page,
    refusals_as_messages,
)
from ..presenters.night import NightStory
from ..presenters.settlement import Settlement, lines_shown_with


@require_safe
def settle(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    night = book.night
    if not book.table.closed:
        return redirect_whole_page(request, reverse("close", args=[night_id]))
    if night.binned or book.table.results is not None:
        return redirect_whole_page(request, night.get_absolute_url())
    settlement = Settlement(book)
    # A line's form takes only its own row from this page. That will not do if more has changed.
    is_for_a_row = (request.htmx.target or "").startswith("line-")
    is_as_drawn = request.headers.get("Layout") == settlement.layout
    if is_for_a_row and (messages.get_messages(request) or not is_as_drawn):
        return redirect_whole_page(request, request.path)
    due = list(Debt.objects.due().filter(currency=night.currency))
    tonight = {line.debt.pk for line in settlement.handovers}
    context = {
        "book": book,
        "told": NightStory(book),
        "settlement": settlement,
        "night_stamp": fingerprints.of_night(book),
        "earlier": sum(debt.pk not in tonight for debt in due),
        "due_stamp": fingerprints.of_debts(due),
    }
    return render(request, "closing/settle.html", context)


@require_POST
def pay_everyone(request: Request, night_id: UUID) -> HttpResponse:
    night = night_or_404(night_id)
    with refusals_as_messages(request):
        lines = lines_shown_with(night.pk, night.nettings())
        payments.pay_debts_in_full(
            read_idempotency_key(request), read_shown_fingerprint(request), lines
        )
    return redirect("settle", night_id)


@require_POST
def round_figures(request: Request, night_id: UUID) -> HttpResponse:
    night = night_or_404(night_id)
    with refusals_as_messages(request):
        step = money.parse_plain(request.POST.get("round_to", "0"), night.currency)
        if step < 0:
            raise Refusal("A step cannot be below zero.")
        submission = Submission(
            read_idempotency_key(request), FiguresAsShown(read_shown_fingerprint(request))
        )
        nights.edit_night(night, submission, {"round_to": step})
    return redirect("settle", night_id)


@page_with_form
def other_payment(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    form = PaymentForm(request.POST or None, currency=book.night.currency, names=book.table.ring)
    if form.is_valid():
        with refusals_as_form_errors(form, None):
            submission = Submission(
                read_idempotency_key(request), FiguresAsShown(read_shown_fingerprint(request))
            )
            payments.pay_outside_the_plan(book.night, submission, form.payment)
            return redirect("settle" if book.table.closed else "table", night_id)
    balances = [(name, owed) for name, owed in plans.unpaid_balances(book).items() if owed]
    context = {
        "book": book,
        "form": form,
        "stamp": fingerprints.of_night(book),
        "balances": balances,
    }
    return render(request, "closing/payment.html", context)
