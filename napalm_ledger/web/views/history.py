"""The list of nights, and of deleted nights."""

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from napalm_ledger.books.models import Night

from ..forms.filters import NightFilterForm
from ..http import Request
from ..presenters.history import night_rows

NIGHTS_A_PAGE = 20


@require_safe
def night_list(request: Request) -> HttpResponse:
    form = NightFilterForm(request.GET)
    in_bin = "bin" in request.GET
    condition = form.condition()
    nights = Night.objects.filter(condition, binned=in_bin).newest_first()
    page = Paginator(nights, NIGHTS_A_PAGE).get_page(request.GET.get("page"))
    context = {
        "form": form,
        "page": page,
        "rows": night_rows(page, featuring=form.cleaned_data.get("player")),
        "in_bin": in_bin,
        "is_filtered": bool(condition),
    }
    return render(request, "history/nights.html", context)
