"""What is unpaid across nights, and paying, forgiving and combining it."""

from io import BytesIO
from uuid import UUID

import segno
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import Http404, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from napalm_ledger.books.actions import nettings, payments
from napalm_ledger.books.journal.book import readable_books
from napalm_ledger.books.models import Debt, Night, Payment, Player
from napalm_ledger.books.models.debts import PaymentQuerySet
from napalm_ledger.books.money import fingerprints, forgiveness, plans
from napalm_ledger.books.money.nettings import latest_nettings
from napalm_ledger.engine import money
from napalm_ledger.engine.refusal import Refusal

from .. import older_pages
from ..forms.fields import refusals_as_form_errors
from ..forms.payments import AmountForm
from ..http import (
    Request,
    next_page,
    page_with_form,
    read_idempotency_key,
    read_shown_fingerprint,
    refusals_as_messages,
)
from ..payment_links import way_to_pay
from ..presenters import debts
from ..presenters.accounts import accounts

PAYMENTS_A_PAGE = 20
RECENT_PAYMENTS = 5


@require_safe
def debt_list(request: Request) -> HttpResponse:
    currencies = debts.outstanding()
    reopened = Night.objects.open().filter(pk__in=Payment.objects.netted().values("night"))
    context = {
        "currencies": currencies,
        "summary": debts.summary(currencies),
        "payments": _payments_made()[:RECENT_PAYMENTS],
        "nettings": latest_nettings(),
        "reopened": reopened,
    }
    return render(request, "debts/debts.html", context)


@require_safe
def payment_list(request: Request) -> HttpResponse:
    page = Paginator(_payments_made(), PAYMENTS_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "debts/payments.html", {"page": page})


@page_with_form
def line(request: Request, debt_id: UUID) -> HttpResponse:
    lines = Debt.objects.select_related("payer", "payee", "night").with_unpaid()
    onward = next_page(request, reverse("debts"))
    debt = lines.filter(uuid=debt_id).first()
    if debt is None:
        if not (request.POST and payments.is_recorded(read_idempotency_key(request))):
            messages.error(request, "The plan has changed, and that payment is no longer in it.")
        return redirect(onward)
    unpaid = {"amount": money.format_plain(debt.unpaid, debt.currency)}
    form = AmountForm(request.POST or None, currency=debt.currency, initial=unpaid)
    if form.is_valid():
        kind = Payment.Kind.FORGIVEN if "forgive" in request.POST else Payment.Kind.PAID
        with refusals_as_form_errors(form, "amount"):
            payments.pay_debt(
                read_idempotency_key(request),
                older_pages.shown_fingerprint(request, fingerprints.of_debts([debt])),
                debt.uuid,
                form.cleaned_data["amount"],
                kind,
                allow_overpayment="shown" in request.POST,  # Only if they saw what was owed.
            )
            return redirect(onward)
    names = debt.payer.name, debt.payee.name
    combined = Payment.objects.netted().filter(netting=debt.netting)
    payers_own = combined.filter(Q(payer=debt.payer) | Q(payee=debt.payer))
    context: dict[str, object] = {
        "debt": debt,
        "way": debt.unpaid and way_to_pay(debt.payee, debt.unpaid, debt.currency),
        "stamp": fingerprints.of_debts([debt]),
        "form": form,
        "onward": onward,
        "payments": _payments_made().filter(debt=debt),
        "combined": payers_own.select_related("payer", "payee", "night"),
    }
    for book in readable_books([debt.night] if debt.night else []):
        gifts = forgiveness.find_conflicts(book, plans.unpaid_balances(book)) if debt.unpaid else []
        context["backfires"] = [gift for gift in gifts if gift.is_part_of(*names)]
        context["accounts"] = [found for name, found in accounts(book).items() if name in names]
    return render(request, "debts/line.html", context)


@require_POST
def mark_paid(request: Request, debt_id: UUID) -> HttpResponse:
    """The line, or with `both_ways`, all that its two people owe each other in its currency."""
    lines = Q(uuid=debt_id)
    if "both_ways" in request.POST and (debt := Debt.objects.filter(lines).first()):
        pair = debt.payer_id, debt.payee_id
        lines = Q(payer__in=pair, payee__in=pair, currency=debt.currency)
    with refusals_as_messages(request):
        payments.pay_debts_in_full(
            read_idempotency_key(request), read_shown_fingerprint(request), lines
        )
    return redirect(next_page(request, reverse("debts")))


@require_POST
def take_back(request: Request, payment_id: UUID) -> HttpResponse:
    with refusals_as_messages(request, "" if request.htmx else "That is taken back."):
        payments.take_back_payment(payment_id)
    return redirect(next_page(request, reverse("debts")))


@require_POST
def net(request: Request) -> HttpResponse:
    with refusals_as_messages(request):
        currency = money.clean_currency(request.POST.get("currency", ""))
        current = fingerprints.of_debts(Debt.objects.due().filter(currency=currency))
        shown = older_pages.shown_fingerprint(request, current)
        nettings.combine_debts(read_idempotency_key(request), shown, currency)
    return redirect(next_page(request, reverse("debts")))


@require_POST
def take_back_netting(request: Request, netting: UUID) -> HttpResponse:
    with refusals_as_messages(
        request, "" if request.htmx else "Each night has its own payments again."
    ):
        nettings.take_back_netting(netting)
    return redirect(next_page(request, reverse("debts")))


@require_safe
def pay_code(request: Request, player_id: UUID) -> HttpResponse:
    """A QR code of the link that pays a player. It is a picture, so that it loads on demand."""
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


def _payments_made() -> PaymentQuerySet:
    return Payment.objects.made().select_related("payer", "payee", "night")
