"""What is unpaid across nights, and paying, forgiving and netting it."""

from uuid import UUID

from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Max, Q, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from napalm_ledger.books.journal.book import load
from napalm_ledger.books.models import Debt, Payment
from napalm_ledger.books.money import nettings, payments
from napalm_ledger.engine import money

from ..forms.fields import refusals_beside
from ..forms.payments import AmountForm
from ..http import Request, key_of, next_page, page_with_form, reporting
from ..presenters import settlement
from ..presenters.debts import due_lines, outstanding

LINES_A_PAGE = 20
RECENT_PAYMENTS = 5


@require_safe
def debt_list(request: Request) -> HttpResponse:
    due = due_lines()
    page = Paginator(due, LINES_A_PAGE).get_page(request.GET.get("page"))
    shown = Debt.objects.select_related("payer", "payee", "night").in_bulk([row.pk for row in page])
    latest = Payment.objects.netted().values("currency").annotate(latest=Max("pk"))
    plan = [settlement.plan_line(shown[r.pk], r.unpaid) for r in page if r.pk in shown]
    context = {
        "currencies": outstanding(due),
        "page": page,
        "plan": plan,
        "summary": "" if page.has_other_pages() else settlement.to_settle(plan),
        "payments": _payments_made()[:RECENT_PAYMENTS],
        "nettings": Payment.objects.filter(pk__in=latest.order_by().values("latest")),
    }
    return render(request, "debts/debts.html", context)


@require_safe
def payment_list(request: Request) -> HttpResponse:
    page = Paginator(_payments_made(), LINES_A_PAGE).get_page(request.GET.get("page"))
    return render(request, "debts/payments.html", {"page": page})


@page_with_form
def line(request: Request, debt_id: UUID) -> HttpResponse:
    lines = Debt.objects.select_related("payer", "payee", "night").with_unpaid()
    onward = next_page(request, reverse("debts"))
    debt = lines.filter(uuid=debt_id).first()
    if debt is None:
        messages.error(request, "That line is no longer part of any plan.")
        return redirect(onward)
    unpaid = {"amount": money.plain(debt.unpaid, debt.currency)}
    form = AmountForm(request.POST or None, currency=debt.currency, initial=unpaid)
    if form.is_valid():
        kind = Payment.Kind.FORGIVEN if "forgive" in request.POST else Payment.Kind.PAID
        with refusals_beside(form, "amount"):
            payments.pay(key_of(request), debt.uuid, form.cleaned_data["amount"], kind)
            return redirect(onward)
    accounts = settlement.accounts(load(debt.night)) if debt.night else None
    carried = Payment.objects.netted().filter(netting=debt.netting)
    payers_own = carried.filter(Q(payer=debt.payer) | Q(payee=debt.payer))
    context = {
        "line": settlement.plan_line(debt, debt.unpaid, accounts),
        "form": form,
        "onward": onward,
        "payments": debt.payments.select_related("payer", "payee"),
        "carried": payers_own.select_related("payer", "payee", "night"),
    }
    return render(request, "debts/line.html", context)


@require_POST
def take_back(request: Request, payment_id: UUID) -> HttpResponse:
    with reporting(request, "The payment is taken back."):
        payments.take_back(get_object_or_404(Payment, uuid=payment_id))
    return redirect(next_page(request, reverse("debts")))


@require_POST
def net(request: Request) -> HttpResponse:
    with reporting(request, "The debts are netted."):
        nettings.net(key_of(request), money.clean_currency(request.POST.get("currency", "")))
    return redirect("debts")


@require_POST
def take_back_netting(request: Request, netting: UUID) -> HttpResponse:
    with reporting(request, "The netting is taken back."):
        nettings.take_back(netting)
    return redirect("debts")


def _payments_made() -> QuerySet[Payment]:
    made = Payment.objects.exclude(kind=Payment.Kind.NETTED).order_by("-pk")
    return made.select_related("payer", "payee", "night")
