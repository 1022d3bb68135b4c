"""Following every link and submitting every form, as a host who types nothing wrong."""

import re
from collections import defaultdict, deque
from copy import deepcopy
from functools import cache
from typing import NamedTuple
from urllib.parse import parse_qs, urldefrag, urlsplit

from django.urls import Resolver404, resolve

from napalm_ledger.books.journal.book import load_book
from napalm_ledger.books.models import Night

from .books import rolled_back
from .html_forms import Page
from .valid_input import valid_input

HTMX = {"HX-Request": "true"}
GUESTS_PATHS = ("/watch/", "/group/")  # Their links are absolute, and ours all the same.

# Routes that no state of a night bears on. They are visited once in all.
SAME_IN_EVERY_STATE = {
    *("judge", "night-judge", "watch-judge", "group-judge"),
    *("pair", "devices", "devices-state", "name-device", "sign-out", "welcome", "welcome-state"),
    *("new-season", "edit-season", "edit-player", "past-night", "backup", "back-up-now"),
    *("import", "night-cost"),
}


@cache
def page_name(address):
    """Name what an address leads to, whichever night or player it is about.

    It is the route's name, and for an entry, its kind: `add-entry buy-in`, `correct-entry BuyIn`.
    """
    route = resolve(urlsplit(address).path)
    if "kind" in route.kwargs:
        return f"{route.url_name} {route.kwargs['kind']}"
    if route.url_name in ("correct-entry", "remove-entry"):
        book = load_book(Night.objects.get(uuid=route.kwargs["night_id"]))
        (entry,) = book.entries_at([route.kwargs["number"]])
        return f"{route.url_name} {type(entry).__name__}"
    return route.url_name


def form_name(button):
    """Name a form and its button: `bin`, `bin [bring_back]`, `close [pot=carry]`."""
    name = page_name(button.action)
    if not button.tag.has_attr("name"):
        return name
    value = button.tag.get("value", "")
    is_keyword = re.fullmatch("[a-z_]+", value)  # And not a player, a card or a number.
    return f"{name} [{button.tag['name']}{f'={value}' if is_keyword else ''}]"


class Sweep:
    """Crawls one ledger after another, and keeps what went wrong in any of them.

    To stay quick, it visits each kind of link and form once for a ledger. Once a form has been
    accepted, later ledgers only check that it causes no server error.
    """

    def __init__(self, client):
        self.client = client
        self.client.raise_request_exception = False
        self.faults = []
        self.accepted = set()
        self.refusals = defaultdict(set)  # By form.
        self.seen_in_any_state = set()
        self.routes_reached = set()

    @property
    def never_accepted(self):
        return {form: why for form, why in self.refusals.items() if form not in self.accepted}

    def run(self, state, *addresses):
        """Crawl from these addresses. Each submission is rolled back before the next."""
        self.state = state
        self._explore([Page(self._request("get", address)) for address in addresses], seen=set())

    def _explore(self, pages, seen):
        buttons = []
        unread = deque(pages)
        while unread:
            page = unread.popleft()
            for link in _links_on(page):
                if self._is_new(link.identity, seen):
                    unread.append(Page(self._request("get", link.address, headers=link.headers)))
            buttons += [one for one in page.buttons() if self._is_new(_identify_form(one), seen)]
        for button in buttons:
            self._submit(button, seen)

    def _is_new(self, identity, seen):
        is_variant = identity.way == "href" and identity.parameters  # Such as a sort order.
        if is_variant or identity.route in SAME_IN_EVERY_STATE:
            seen = self.seen_in_any_state
        is_new = identity not in seen
        seen.add(identity)
        self.seen_in_any_state.add(identity)
        return is_new

    def _submit(self, button, seen):
        name = form_name(button)
        cookies = deepcopy(self.client.cookies)
        with rolled_back():
            if button.method == "get":  # It only leads somewhere, as a link does.
                self._submit_and_read(button, name, seen)
            elif name in self.accepted:
                self._request("post", button.action, button.data(valid_input(name)), follow=False)
            else:
                for address in button.preview_addresses:
                    self._request("post", address, button.data(valid_input(name)), HTMX)
                self._submit_and_read(button, name, self.seen_in_any_state)
        self.client.cookies = cookies  # They hold messages, and signing out clears them.

    def _submit_and_read(self, button, name, seen):
        """Note whether a form is accepted, and go on to whatever is new where it leads."""
        reply = self._request(button.method, button.action, button.data(valid_input(name)))
        page = Page(reply)
        if reply.status_code >= 400 or page.errors():
            self.refusals[name].update(page.errors() or [f"Status {reply.status_code}."])
        else:
            self.accepted.add(name)
            self._explore([page], seen)

    def _request(self, method, address, data=None, headers=None, *, follow=True):
        reply = getattr(self.client, method)(address, data, follow=follow, headers=headers)
        self.routes_reached.add(resolve(urlsplit(address).path).url_name)
        self.routes_reached.add(resolve(reply.request["PATH_INFO"]).url_name)
        is_dead_link = method == "get" and reply.status_code >= 400
        if reply.status_code >= 500 or is_dead_link:
            cause = repr(reply.exc_info[1]) if reply.exc_info else reply.status_code
            self.faults.append(f"{self.state}: {method.upper()} {page_name(address)}: {cause}")
        return reply


class Identity(NamedTuple):
    """What makes two links, or two forms, the same for the sweep."""

    name: str
    way: str  # How it is requested.
    parameters: frozenset[str]

    @property
    def route(self):
        return self.name.partition(" ")[0]


class Link(NamedTuple):
    address: str
    headers: dict[str, str]
    identity: Identity


def _links_on(page):
    for attribute, headers in (("href", {}), ("src", {}), ("hx-get", HTMX)):
        for address in filter(None, map(_own_address, page.addresses(attribute))):
            query = parse_qs(urlsplit(address).query, keep_blank_values=True)
            identity = Identity(page_name(address), attribute, frozenset(query) - {"next"})
            yield Link(address, headers, identity)


def _identify_form(button):
    fields = frozenset(re.sub(r"\d+", "", field["name"]) for field in button.fields)
    return Identity(form_name(button), button.method, fields)


@cache
def _own_address(address):
    """Return a link's path and query if it leads to one of the ledger's views."""
    parts = urlsplit(urldefrag(address).url)
    if parts.scheme and not parts.path.startswith(GUESTS_PATHS):
        return None
    try:
        resolve(parts.path)
    except Resolver404:
        assert parts.path.startswith("/static/"), f"No page has the address {address}."
        return None
    return parts._replace(scheme="", netloc="").geturl()
