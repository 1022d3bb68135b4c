from django.contrib import messages
from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from napalm_ledger.computer import network
from napalm_ledger.engine.names import clean_name
from napalm_ledger.engine.refusal import Refusal

from .. import pairing
from ..http import Request, next_page, page_with_form, public, reporting
from ..models import Device


@public
@page_with_form
def pair(request: Request, code: str = "") -> HttpResponse:
    """A link takes a tap to use, so that a chat app's preview of it cannot spend its code."""
    signed_in = redirect(next_page(request, reverse("home")))
    if pairing.device_of(request):
        return signed_in
    if request.method != "POST":
        return render(request, "pairing/pair.html", {"code": code, "by_link": bool(code)})
    typed = request.POST.get("code", code)
    try:
        pairing.pair(request, typed, signed_in)
    except Refusal as refusal:
        status = 429 if isinstance(refusal, pairing.Throttled) else 200
        context = {"code": typed, "error": refusal}
        return render(request, "pairing/pair.html", context, status=status)
    return signed_in


@page_with_form
def devices(request: Request) -> HttpResponse:
    context: dict[str, object] = {
        "devices": pairing.paired_devices().order_by("paired_at"),
        "named_origin": network.server_address().named_origin,
    }
    if request.method == "POST":
        code, origin = pairing.new_code(request.device), network.origin_for_guests(request)
        context |= {
            "code": code,
            "origin": origin,
            "link": origin + reverse("pair-link", args=[code]),
        }
    return render(request, "pairing/devices.html", context)


@require_POST
def rename(request: Request, device_id: int) -> HttpResponse:
    with reporting(request, "The name is saved."):
        Device.objects.filter(pk=device_id).update(name=clean_name(request.POST.get("name", "")))
    return redirect("devices")


@require_POST
def sign_out(request: Request, device_id: int) -> HttpResponse:
    with transaction.atomic():  # The codes that it made go with it.
        Device.objects.filter(pk=device_id).delete()
    messages.success(request, "That device is signed out.")
    return redirect("devices")
