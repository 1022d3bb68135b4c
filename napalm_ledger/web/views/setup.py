"""Setting up a new night."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from napalm_ledger.books.actions import nights
from napalm_ledger.books.journal.usual_setup import usual_setup
from napalm_ledger.books.models import Night, Player
from napalm_ledger.engine import limits
from napalm_ledger.engine.rules import MOST_SEATS

from ..forms.setup import SetUpForm
from ..http import (
    Request,
    next_page,
    night_or_404,
    page_with_form,
    read_idempotency_key,
    refusals_as_messages,
)
from ..presenters.setup import cost_context, summary_context


@page_with_form
def new_night(request: Request) -> HttpResponse:
    usual = usual_setup()
    form = SetUpForm(request.POST or None, usual)
    if form.is_bound and request.htmx:
        return render(request, "setup/summary.html", summary_context(form))
    if form.is_valid():
        night = nights.start_night(form.night(read_idempotency_key(request)), form.entries)
        return redirect("table", night.uuid)
    context = {
        "form": form,
        "regulars": Player.objects.filter(archived=False),
        "open_night": Night.objects.open().newest_first().first(),
        "most_seats": MOST_SEATS,
        "longest_name": limits.NAME_LENGTH,
        "carried": usual.carried_pot,
    }
    return render(request, "setup/new_night.html", context)


@require_POST
def night_cost(request: Request) -> HttpResponse:
    """Say what the night being set up may cost. It can be slow, so it is a request of its own."""
    form = SetUpForm(request.POST, usual_setup())
    return render(request, "setup/cost.html", cost_context(form))


@require_POST
def give_up_pot(request: Request, night_id: UUID, number: int) -> HttpResponse:
    with refusals_as_messages(
        request, "That pot is given up. Its antes went back when it was carried."
    ):
        nights.give_up_pot(night_or_404(night_id), number)
    return redirect(next_page(request, reverse("new-night")))
