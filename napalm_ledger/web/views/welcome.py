"""What the computer's own browser opens on: a large code for the tablet."""

import time
from contextlib import suppress

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_GET, require_safe
from django_htmx.http import HttpResponseClientRedirect, HttpResponseClientRefresh

from napalm_ledger.computer import network
from napalm_ledger.engine.refusal import Refusal

from .. import pairing
from ..http import Request, page_with_form, public

TABLET_CODE = "napalm_tablet_code"


@public
@require_GET
def sign_in_here(request: Request, code: str) -> HttpResponse:
    """This link goes straight from the command to the browser, so it needs no tap."""
    response = redirect("welcome")
    if pairing.device_of(request):
        if not pairing.spend(code):
            return response
    else:
        try:
            pairing.pair(request, code, response)
        except Refusal as refusal:
            return render(request, "pairing/pair.html", {"error": refusal})
    maker = pairing.device_of(request) or pairing.paired_devices().latest("pk")
    return _with_a_code(response, pairing.new_code(maker))


@page_with_form
def welcome(request: Request) -> HttpResponse:
    if request.method == "POST":
        return _with_a_code(redirect(request.get_full_path()), pairing.new_code(request.device))
    listening, code = network.server_address(), request.COOKIES.get(TABLET_CODE, "")
    origins = [*listening.origins, *filter(None, [listening.named_origin])]
    origin = request.GET["at"] if request.GET.get("at") in origins else origins[0]
    context = {
        "origins": origins,
        "origin": origin,
        "since": repr(time.time()),
        "is_unreachable": network.is_only_local(),
    }
    if pairing.is_good(code):
        context |= {"code": code, "link": origin + reverse("pair-link", args=[code])}
    return render(request, "pairing/welcome.html", context)


@require_safe
def state(request: Request) -> HttpResponse:
    """A tablet that was paired last week counts too, as soon as it opens a page."""
    with suppress(ValueError):
        since = float(request.GET.get("since", ""))
        for other in pairing.paired_devices():
            heard = max(pairing.last_heard.get(other.pk, 0), other.paired_at.timestamp())
            if other != request.device and heard > since:
                messages.success(request, f"{other.name} is connected. Leave this computer on.")
                return HttpResponseClientRedirect(reverse("home"))
    if "with_code" in request.GET and not pairing.is_good(request.COOKIES.get(TABLET_CODE, "")):
        return HttpResponseClientRefresh()
    return HttpResponse(status=204)


def _with_a_code(response: HttpResponse, code: str) -> HttpResponse:
    response.set_cookie(TABLET_CODE, code, pairing.CODE_LIFE, httponly=True, samesite="Lax")
    return response
