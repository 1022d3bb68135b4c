"""Middleware for requests that come over HTTPS, by way of a reverse proxy."""

import logging

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseBadRequest

from napalm_ledger.computer import network, proxy

from .middleware import Handler

logger = logging.getLogger(__name__)

_FORWARDED_FOR = "HTTP_X_FORWARDED_FOR"
_FORWARDED_PROTO = "HTTP_X_FORWARDED_PROTO"  # Django reads it: see SECURE_PROXY_SSL_HEADER.


def believe_only_our_proxy(get_response: Handler) -> Handler:
    """Take the visitor's address and scheme from the trusted proxy, and from nobody else.

    With an https address, refuse any other proxy. Serving it would quietly send cookies that are
    not Secure, and count every visitor's guesses as one address's.
    """
    our_proxy = proxy.read_settings()

    def middleware(request: HttpRequest) -> HttpResponse:
        peer = request.META.get("REMOTE_ADDR", "")
        is_forwarded = _FORWARDED_FOR in request.META or _FORWARDED_PROTO in request.META
        if not is_forwarded:
            return get_response(request)

        if settings.PUBLIC_URL and our_proxy.trusts(peer):
            visitor = our_proxy.visitor_in(request.META.get(_FORWARDED_FOR, ""))
            request.META["REMOTE_ADDR"] = visitor or peer
        elif network.has_https_address():
            return _refuse_proxy(peer)
        else:
            request.META.pop(_FORWARDED_PROTO, None)
        return get_response(request)

    return middleware


def secure_cookies(get_response: Handler) -> Handler:
    """Mark every cookie that is set over HTTPS as Secure.

    Django's settings would mark them always, and the wifi's plain http address needs them too.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if request.is_secure():
            for cookie in response.cookies.values():
                cookie["secure"] = True
        return response

    return middleware


def _refuse_proxy(peer: str) -> HttpResponse:
    message = (
        f"This request came through a proxy at {peer}, which Napalm Ledger does not trust. "
        f"If that proxy is yours, start the ledger with NAPALM_LEDGER_PROXY={peer}"
    )
    logger.warning(message)
    return HttpResponseBadRequest(message, content_type="text/plain")
