"""The host's list of paired devices."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from napalm_ledger.computer import network

from .. import devices, pairing
from ..http import Request, page_with_form, refusals_as_messages


@page_with_form
def device_list(request: Request) -> HttpResponse:
    """List the paired devices. A POST also shows a fresh code, for pairing another."""
    context: dict[str, object] = {
        "devices": devices.paired_devices().order_by("paired_at"),
        "named_origin": network.server_address().named_origin,
    }
    if request.method == "POST":
        code = pairing.create_pairing_code(request.device)
        origin = network.origin_for_guests(request)
        context |= {"code": code, "origin": origin, "link": pairing.pairing_link(origin, code)}
    return render(request, "pairing/devices.html", context)


@require_POST
def rename(request: Request, device_id: int) -> HttpResponse:
    with refusals_as_messages(request, "The name is saved."):
        devices.rename_device(device_id, request.POST.get("name", ""))
    return redirect("devices")


@require_POST
def sign_out(request: Request, device_id: int) -> HttpResponse:
    devices.sign_out_device(device_id)
    messages.success(request, "That device is signed out.")
    return redirect("devices")
