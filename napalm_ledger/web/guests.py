"""What a link lets a guest see: one night, or whichever night the group is at."""

from dataclasses import replace
from typing import Literal, NamedTuple

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from napalm_ledger.books.journal.book import Book, load_book
from napalm_ledger.books.models import Night
from napalm_ledger.engine.entries import Entry, Transfer

from .models import GroupLink, WatchLink


class Guest(NamedTuple):
    """Someone who came by a night's watch link, or by the group's link."""

    route: Literal["watch", "group"]  # The kind of link, and the name of its first page's route.
    token: str
    night: Night | None
    sees_history: bool = False

    @property
    def home(self) -> str:
        """The address of the link itself."""
        return reverse(self.route, args=[self.token])

    def book(self) -> Book | None:
        """Load the night as this guest may see it. The group's link hides transfers' notes."""
        if not self.night:
            return None
        book = load_book(self.night)
        return _without_transfer_notes(book) if self.route == "group" else book


def guest_or_404(request: HttpRequest, token: str) -> Guest:
    """Look the token up among the links of the kind that the request's route is for."""
    route_name = str(request.resolver_match.url_name) if request.resolver_match else ""
    if route_name.startswith("group"):
        group_link = get_object_or_404(GroupLink, token=token)
        return Guest("group", token, Night.objects.current(), group_link.shows_history)
    watch_links = WatchLink.objects.select_related("night")
    watch_link = get_object_or_404(watch_links, token=token, night__binned=False)
    return Guest("watch", token, watch_link.night)


def guest_with_history_or_404(request: HttpRequest, token: str) -> Guest:
    """Return the guest, if their link shows past nights."""
    guest = guest_or_404(request, token)
    if not guest.sees_history:
        raise Http404
    return guest


def _without_transfer_notes(book: Book) -> Book:
    def without_note(entry: Entry) -> Entry:
        return replace(entry, note="") if isinstance(entry, Transfer) else entry

    return replace(
        book,
        lines=[line._replace(entry=without_note(line.entry)) for line in book.lines],
        steps=[step._replace(entry=without_note(step.entry)) for step in book.steps],
    )
