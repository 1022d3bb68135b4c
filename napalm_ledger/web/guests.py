"""What a link lets a guest see: one night, or whichever night the group is at."""

from dataclasses import replace
from typing import NamedTuple

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404
from django.urls import reverse

from napalm_ledger.books.journal.book import Book, load_book
from napalm_ledger.books.models import Night
from napalm_ledger.engine.entries import Entry, Transfer

from .models import GroupLink, WatchLink


class Guest(NamedTuple):
    route: str  # The routes of each kind of link are named after it.
    token: str
    night: Night | None
    sees_history: bool = False

    @property
    def home(self) -> str:
        return reverse(self.route, args=[self.token])

    def book(self) -> Book | None:
        book = load_book(self.night) if self.night else None
        return _without_notes(book) if book and self.route == "group" else book


def guest_or_404(request: HttpRequest, token: str) -> Guest:
    if request.resolver_match and str(request.resolver_match.url_name).startswith("group"):
        link = get_object_or_404(GroupLink, token=token)
        return Guest("group", token, Night.objects.current(), link.shows_history)
    links = WatchLink.objects.select_related("night")
    return Guest("watch", token, get_object_or_404(links, token=token, night__binned=False).night)


def looking_back_or_404(request: HttpRequest, token: str) -> Guest:
    guest = guest_or_404(request, token)
    if not guest.sees_history:
        raise Http404
    return guest


def _without_notes(book: Book) -> Book:
    def bare(entry: Entry) -> Entry:
        return replace(entry, note="") if isinstance(entry, Transfer) else entry

    return replace(
        book,
        lines=[line._replace(entry=bare(line.entry)) for line in book.lines],
        steps=[step._replace(entry=bare(step.entry)) for step in book.steps],
    )
