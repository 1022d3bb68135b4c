"""What the views share."""

from collections.abc import Callable
from typing import TypeVar
from uuid import UUID

from django.core.exceptions import BadRequest
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django_htmx.middleware import HtmxDetails

from napalm_ledger.books.book import Book, load
from napalm_ledger.books.journal import Stamp
from napalm_ledger.books.models import Night

from .models import Device

View = TypeVar("View", bound=Callable[..., object])


class Request(HttpRequest):
    """A request as the middleware leaves it."""

    device: Device | None
    htmx: HtmxDetails


def public(view: View) -> View:
    """Open a view to browsers that are not paired. Every other view is closed."""
    view.is_public = True  # type: ignore[attr-defined]
    return view


def night_or_404(night_id: UUID) -> Night:
    return get_object_or_404(Night, uuid=night_id)


def book_or_404(night_id: UUID) -> Book:
    return load(night_or_404(night_id))


def key_of(request: HttpRequest) -> UUID:
    try:
        return UUID(request.POST["key"])
    except (KeyError, ValueError):
        raise BadRequest("The one-time key is missing.") from None


def stamp_of(request: HttpRequest) -> Stamp:
    try:
        return Stamp(int(request.POST["version"]), key_of(request))
    except (KeyError, ValueError):
        raise BadRequest("The version is missing.") from None
