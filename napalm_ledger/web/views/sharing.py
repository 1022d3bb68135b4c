"""The host's side of sharing: a night's link, and the link for the group."""

from uuid import UUID

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render

from napalm_ledger.books.journal.book import reload_night
from napalm_ledger.computer import network

from ..http import Request, book_or_404, page_with_form, reporting
from ..models import GroupLink, WatchLink


@page_with_form
def share(request: Request, night_id: UUID) -> HttpResponse:
    book = book_or_404(night_id)
    links = WatchLink.objects.filter(night=book.night)
    if request.method == "POST":
        with reporting(request), transaction.atomic():
            night = reload_night(book.night)
            if "revoke" in request.POST:
                links.delete()
            else:
                WatchLink.objects.get_or_create(night=night)
        return redirect("share", night_id)
    link = links.first()
    context = {
        "book": book,
        "link": network.origin_for_guests(request) + link.get_absolute_url() if link else None,
        "is_unreachable": network.is_only_local(),
    }
    return render(request, "watching/share.html", context)


@page_with_form
def settings(request: Request) -> HttpResponse:
    if request.method == "POST":
        with transaction.atomic():
            if "revoke" in request.POST:
                GroupLink.objects.all().delete()
            elif "history" in request.POST:
                GroupLink.objects.update(shows_history=request.POST["history"] == "shown")
            elif not GroupLink.objects.exists():
                GroupLink.objects.create()
        return redirect("settings")
    group = GroupLink.objects.first()
    context = {
        "group": group,
        "link": group and network.origin_for_guests(request) + group.get_absolute_url(),
        "is_unreachable": network.is_only_local(),
    }
    return render(request, "settings/settings.html", context)
