"""The host's pages for turning guests' links on and off."""

from uuid import UUID

from django.http import HttpResponse
from django.shortcuts import redirect, render

from napalm_ledger.computer import network

from .. import guest_links
from ..http import Request, book_or_404, page_with_form, refusals_as_messages
from ..models import GroupLink, WatchLink


@page_with_form
def share(request: Request, night_id: UUID) -> HttpResponse:
    """Show, create or revoke the link for watching one night."""
    book = book_or_404(night_id)
    if request.method == "POST":
        with refusals_as_messages(request):
            if "revoke" in request.POST:
                guest_links.revoke_watch_link(book.night)
            else:
                guest_links.create_watch_link(book.night)
        return redirect("share", night_id)

    watch_link = WatchLink.objects.filter(night=book.night).first()
    context = {
        "book": book,
        "link": _url_for_guests(request, watch_link) if watch_link else None,
        "is_unreachable": network.is_only_local(),
    }
    return render(request, "watching/share.html", context)


@page_with_form
def settings(request: Request) -> HttpResponse:
    """Show the settings page, whose buttons create, change and revoke the group's link."""
    if request.method == "POST":
        if "revoke" in request.POST:
            guest_links.revoke_group_link()
        elif "history" in request.POST:
            guest_links.set_group_link_history(is_shown=request.POST["history"] == "shown")
        else:
            guest_links.create_group_link()
        return redirect("settings")

    group_link = GroupLink.objects.first()
    context = {
        "group": group_link,
        "link": _url_for_guests(request, group_link) if group_link else None,
        "is_unreachable": network.is_only_local(),
    }
    return render(request, "settings/settings.html", context)


def _url_for_guests(request: Request, link: WatchLink | GroupLink) -> str:
    return network.origin_for_guests(request) + link.get_absolute_url()
