"""Closing a night, and reopening it."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from napalm_ledger.books.actions import nights
from napalm_ledger.engine import counting
from napalm_ledger.engine.entries import PotFate

from ..forms.fields import refusals_as_form_errors
from ..forms.games import pot_fate_options
from ..forms.night import ChipCountForm
from ..http import Request, book_or_404, page_with_form, read_submission, refusals_as_messages
from ..presenters.accounts import accounts


@page_with_form
def close(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    if book.table.closed:
        return redirect("settle", night_id)
    form = ChipCountForm(request.POST or None, table=book.table)
    context = {"book": book, "form": form, "gap": sum(form.differences.values())}
    if request.htmx:
        return render(request, "closing/close.html#differences", context)

    # The chip count need only be valid if the host closes by it.
    accepts_count = "accept" in request.POST
    if form.is_bound and (form.is_valid() or not accepts_count):
        with refusals_as_form_errors(form, None):
            fate = _chosen_pot_fate(request)
            transfers = (
                counting.transfers_to_match(book.table, form.counted) if accepts_count else []
            )
            nights.close_night(book.night, read_submission(request, book), fate, transfers)
            return redirect("settle", night_id)
    context |= {"accounts": accounts(book), "fates": pot_fate_options(book.table)}
    return render(request, "closing/close.html", context)


@require_POST
def reopen(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    with refusals_as_messages(request):
        nights.reopen_night(book.night, read_submission(request, book))
    return redirect("table", night_id)


def _chosen_pot_fate(request: Request) -> PotFate | None:
    """Read what is to become of an unfinished game's pot, if the host has said."""
    chosen = request.POST.get("pot", "")
    return PotFate(chosen) if chosen in list(PotFate) else None
