"""Typing in a night by its results."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render

from napalm_ledger.books.actions import past_nights
from napalm_ledger.books.models import Night, Player
from napalm_ledger.exchange.sheets.importing import usual_currency

from ..forms.fields import refusals_as_form_errors
from ..forms.past_night import PastNightForm
from ..http import Request, book_or_404, page_with_form, read_idempotency_key, read_submission


@page_with_form
def past_night(request: Request, night_id: UUID | None = None) -> HttpResponse:
    """Add a night by its results, or change the one with this id."""
    book = book_or_404(night_id) if night_id else None
    if book and book.table.results is None:
        return redirect("edit-night", night_id)
    form = PastNightForm(request.POST or None, book, usual_currency())
    if form.is_valid():
        with refusals_as_form_errors(form, None):
            if book:
                submission = read_submission(request, book)
                past_nights.edit_past_night(book.night, submission, form.results, form.details)
                return redirect(book.night)
            # The key is its id, so sending the form twice adds one night.
            night = Night(uuid=read_idempotency_key(request), **{"chip_value": 0, **form.details})
            return redirect(past_nights.add_past_night(night, form.results))
    context = {"form": form, "book": book, "players": Player.objects.filter(archived=False)}
    return render(request, "data/past_night.html", context)
