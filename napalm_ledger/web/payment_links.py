"""Payment handles to and from links. The ledger only shows them: it contacts nobody."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, quote, urlencode

from django.urls import reverse

from napalm_ledger.books.models import Player
from napalm_ledger.engine import money


class WayToPay(NamedTuple):
    label: str
    link: str = ""
    qr_code: str = ""  # The address of its picture.


_LINK = re.compile(
    r"(?:https?://)?(?:\w+\.)?(?:(?P<venmo>venmo\.com)(?:/u)?|paypal\.me|paypal\.com/paypalme)"
    r"/@?(?P<name>[^/?#]*)[^?#]*\??(?P<query>[^#]*)",
    re.IGNORECASE,
)


def from_link(pasted: str) -> tuple[str, str] | None:
    """The service and the user name in a link to someone's page, if it is one."""
    if not (link := _LINK.match(pasted)):
        return None
    if not link["venmo"]:
        return Player.PayBy.PAYPAL, link["name"]
    name = "" if link["name"] in ("code", "pay", "payment-link") else link["name"]
    return Player.PayBy.VENMO, name or parse_qs(link["query"]).get("recipients", [""])[0]


def way_to_pay(payee: Player, amount: int, currency: str) -> WayToPay | None:
    if not payee.handle:
        return None
    handle, figure = quote(payee.handle, safe=""), money.format_plain(amount, currency)
    shown = money.format_money(amount, currency)
    qr_code = reverse("pay-code", args=[payee.uuid], query={"amount": figure, "currency": currency})
    if payee.pay_by == Player.PayBy.PAYPAL:
        link = f"https://paypal.me/{handle}/{figure}{currency}"
        return WayToPay(f"PayPal {shown}", link, qr_code)
    if payee.pay_by != Player.PayBy.VENMO:
        return WayToPay(payee.handle)
    if currency != "USD":  # Venmo would take the figure for dollars.
        return WayToPay(f"Venmo @{payee.handle}")
    query = urlencode({"txn": "pay", "amount": figure, "note": "Napalm"})
    return WayToPay(f"Venmo {shown}", f"https://venmo.com/{handle}?{query}", qr_code)
