"""Who is at the table: arrivals, sitting out and rebuys."""

from uuid import UUID

from django.http import Http404, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_safe
from django_htmx.http import reswap

from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.models import Player
from napalm_ledger.engine import limits
from napalm_ledger.engine.rules import MOST_SEATS

from ..forms.entry import EntryForm, EntryPlace
from ..forms.kinds import FORMS_TO_ADD
from ..http import Request, book_or_404, page_or_part, page_with_form, submission_of
from ..presenters import table_data

SEAT_CHANGE_KINDS = ("join", "leave", "buy-in")
USUAL_BUY_IN = 20  # To offer, in a night that has had none.


@require_safe
def seats(request: Request, night_id: UUID) -> HttpResponse:
    return _sheet(request, book_or_404(night_id))


@page_with_form
def change(request: Request, night_id: UUID, kind: str) -> HttpResponse:
    """An arrival, a sitting-out or a rebuy, for the sheet that lies over the table."""
    if kind not in SEAT_CHANGE_KINDS:
        raise Http404
    book = book_or_404(night_id)
    place = EntryPlace.before(book, len(book.steps))
    form = FORMS_TO_ADD[kind](request.POST or None, place)
    if form.is_bound and form.save(submission_of(request, book)):
        if request.htmx:
            return reswap(JsonResponse(table_data.live(book_or_404(night_id))), "none")
        return redirect("table", night_id)
    given = request.POST or request.GET
    name = (given.get("new_name") or given.get("player", "")).strip()
    is_second_step = name and (kind == "buy-in" or name not in book.table.ring)
    return _sheet(request, book, form, step=kind if is_second_step else "", name=name)


def _sheet(
    request: Request, book: Book, form: EntryForm | None = None, *, step: str = "", name: str = ""
) -> HttpResponse:
    table, usual = book.table, book.first_buy_in
    chips = usual.chips if usual else USUAL_BUY_IN
    amounts = sorted({max(chips // 2, 1), chips, chips * 2})
    context = {
        "book": book,
        "form": form,
        "step": step,
        "name": name,
        "rows": [
            (book.players[who], who in table.seated, table.nets[who], table.stack(who))
            for who in table.ring
        ],
        "regulars": Player.objects.filter(archived=False).exclude(name__in=table.ring),
        "is_full": len(table.seated) >= MOST_SEATS,
        "usual": usual,
        "amounts": [(n, n * book.night.chip_value, n == chips) for n in amounts],
        "longest_name": limits.NAME_LENGTH,
    }
    return page_or_part(request, "seats/seats.html", "sheet", context)
