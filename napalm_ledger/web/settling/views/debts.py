"""What is unpaid across nights, and paying, forgiving and combining it."""

from io import BytesIO
from uuid import UUID

import segno
from django.contrib import messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from napalm_ledger.books.actions import combining, payments
from napalm_ledger.books.actions.preconditions import StaleFigures
from napalm_ledger.books.models import Debt, Payment, Player
from napalm_ledger.books.money import fingerprints, in_all
from napalm_ledger.books.money.combinations import latest_combinations
from napalm_ledger.books.money.in_all import OwedBetween
from napalm_ledger.books.money.whole_payments import one_for_each_whole, whole_payments
from napalm_ledger.engine import money
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.web.shared.fields import refusals_as_form_errors
from napalm_ledger.web.shared.http import (
    Request,
    next_page,
    page_with_form,
    read_shown_fingerprint,
    refusals_as_messages,
)
from napalm_ledger.web.shared.submissions import is_repeat, saving_once

from ..copied_text import debts_as_text
from ..debt_page import debt_context, pair_of
from ..debts import currency_sections
from ..forms import AmountForm
from ..payment_links import way_to_pay

PAYMENTS_A_PAGE = 20
RECENT_PAYMENTS = 5


@require_safe
def debt_list(request: Request) -> HttpResponse:
    """Show who owes whom in all. `?open=` names a debt whose pair has its nights listed."""
    opened = request.GET.get("open", "")
    sections = currency_sections(opened)
    context = {
        "sections": sections,
        "summary": debts_as_text(row.pair for section in sections for row in section.rows),
        "payments": whole_payments(one_for_each_whole()[:RECENT_PAYMENTS]),
        "combinations": latest_combinations(),
        "reopened": in_all.reopened_nights(),
    }
    return render(request, "settling/debts.html", context)


@require_safe
def payment_list(request: Request) -> HttpResponse:
    page = Paginator(one_for_each_whole(), PAYMENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(
        request, "settling/payments.html", {"page": page, "payments": whole_payments(page)}
    )


@page_with_form
def debt_page(request: Request, debt_id: UUID) -> HttpResponse:
    """Show how a debt came about, and pay or forgive some or all of it.

    If other debts count against it, the form is for their sum, unless `alone` is asked for.
    """
    back_url = next_page(request, reverse("debts"))
    debts = Debt.objects.select_related("payer", "payee", "night").with_unpaid()
    debt = debts.filter(uuid=debt_id).first()
    if debt is None:
        if not is_repeat(request):
            messages.error(request, "The plan has changed, and that payment is no longer in it.")
        return redirect(back_url)

    pair = pair_of(debt)
    is_set_off = pair is not None and pair.counts_against([debt]) and "alone" not in request.GET
    if "in_all" in request.POST or (is_set_off and not request.POST):
        return _sum_page(request, debt, pair, back_url)

    fingerprint = fingerprints.of_debts([debt])
    form = AmountForm(request.POST or None, currency=debt.currency, owed=debt.unpaid)
    kind = _read_kind(request)
    # Only a night's plan can adjust to an overpayment, and the host must have seen what was owed.
    has_seen_the_debt = read_shown_fingerprint(request) == fingerprint
    can_overpay = has_seen_the_debt and kind == Payment.Kind.PAID and debt.night is not None
    if form.is_valid() and not (can_overpay and form.ask_about_overpayment()):
        with refusals_as_form_errors(form, "amount"), saving_once(request) as key:
            payments.pay_debt(
                key,
                read_shown_fingerprint(request),
                debt.uuid,
                form.cleaned_data["amount"],
                kind,
                allow_overpayment=can_overpay,
            )
            return redirect(back_url)
    context = {"form": form, "fingerprint": fingerprint, "back_url": back_url}
    return render(request, "settling/debt.html", context | debt_context(debt, pair))


def _sum_page(
    request: Request, debt: Debt, pair: OwedBetween | None, back_url: str
) -> HttpResponse:
    """Show a debt with the form for all that its two people owe each other, and save that."""
    if pair is None:
        if not is_repeat(request):
            messages.error(request, str(StaleFigures()))
        return redirect(back_url)
    form = AmountForm(request.POST or None, currency=pair.currency, owed=pair.amount)
    if form.is_valid():
        with refusals_as_form_errors(form, "amount"), saving_once(request) as key:
            amount = form.cleaned_data["amount"]
            shown = read_shown_fingerprint(request)
            payments.pay_between(key, shown, pair, amount, _read_kind(request))
            return redirect(back_url)
    context = {"form": form, "back_url": back_url, "is_in_all": True}
    return render(request, "settling/debt.html", context | debt_context(debt, pair))


def _read_kind(request: Request) -> Payment.Kind:
    return Payment.Kind.FORGIVEN if "forgive" in request.POST else Payment.Kind.PAID


@require_POST
def mark_paid(request: Request, debt_id: UUID) -> HttpResponse:
    """Pay a debt in full. With `both_ways`, pay all that its two people owe each other."""
    which = Q(uuid=debt_id)
    if "both_ways" in request.POST and (debt := Debt.objects.filter(which).first()):
        which = in_all.debts_between(debt.payer_id, debt.payee_id, debt.currency)
    with refusals_as_messages(request), saving_once(request) as key:
        payments.pay_debts_in_full(key, read_shown_fingerprint(request), which)
    return redirect(next_page(request, reverse("debts")))


@require_POST
def take_back(request: Request, payment_id: UUID) -> HttpResponse:
    """Take back a payment or a batch. A button that stands for several lists them in `payments`."""
    try:
        payment_ids = [UUID(text) for text in request.POST.get("payments", "").split()]
    except ValueError:
        raise BadRequest("The payments to take back cannot be read.") from None
    with refusals_as_messages(request, "" if request.htmx else "That is taken back."):
        payments.take_back_payment(payment_id, *payment_ids)
    return redirect(next_page(request, reverse("debts")))


@require_POST
def combine(request: Request) -> HttpResponse:
    with refusals_as_messages(request), saving_once(request) as key:
        currency = money.clean_currency(request.POST.get("currency", ""))
        shown = read_shown_fingerprint(request)
        combining.combine_debts(key, shown, currency)
    return redirect(next_page(request, reverse("debts")))


@require_POST
def take_back_combination(request: Request, combination: UUID) -> HttpResponse:
    success = "" if request.htmx else "Each night has its own payments again."
    with refusals_as_messages(request, success):
        combining.take_combination_back(combination)
    return redirect(next_page(request, reverse("debts")))


@require_safe
def pay_code(request: Request, player_id: UUID) -> HttpResponse:
    """Draw a QR code of the link that pays a player. As a picture, it loads only on demand."""
    payee = get_object_or_404(Player, uuid=player_id)
    try:
        currency = money.clean_currency(request.GET.get("currency", ""))
        amount = money.parse_plain(request.GET.get("amount", ""), currency)
    except Refusal:
        return redirect(payee)
    way = way_to_pay(payee, amount, currency)
    if not (way and way.link):
        raise Http404
    picture = BytesIO()
    segno.make(way.link, micro=False).save(picture, kind="svg", omitsize=True, light="#fff")
    return HttpResponse(picture.getvalue(), "image/svg+xml")
