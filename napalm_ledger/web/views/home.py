from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from napalm_ledger.books.models import Night

from ..http import Request
from ..presenters.history import night_rows


@require_safe
def home(request: Request) -> HttpResponse:
    context = {
        "open_nights": night_rows(Night.objects.open().newest_first()[:3]),
        "recent": night_rows(Night.objects.counted().newest_first()[:3]),
    }
    return render(request, "home/home.html", context)
