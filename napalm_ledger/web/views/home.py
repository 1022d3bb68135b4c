from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from napalm_ledger.books.journal.book import readable_books
from napalm_ledger.books.models import Night
from napalm_ledger.books.statistics.league import latest_league

from ..http import Request
from ..presenters import debts
from ..presenters.history import night_rows
from ..presenters.night import NightStory


@require_safe
def home(request: Request) -> HttpResponse:
    last = next(readable_books(Night.objects.closed().newest_first()[:1]), None)
    context = {
        "open_nights": night_rows(Night.objects.open().newest_first()[:3]),
        "told": last and NightStory(last),
        "league": latest_league(),
        "today": Night.objects.today(),
        "owed": debts.still_owed(),
    }
    return render(request, "home/home.html", context)
