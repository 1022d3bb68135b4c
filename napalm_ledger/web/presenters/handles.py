"""Payment handles as links. The ledger only shows them: it contacts nobody."""

from typing import NamedTuple
from urllib.parse import quote, urlencode

from napalm_ledger.books.models import Player
from napalm_ledger.engine import money


class WayToPay(NamedTuple):
    label: str
    link: str = ""


def way_to_pay(payee: Player, amount: int, currency: str) -> WayToPay | None:
    if not payee.handle:
        return None
    handle, figure = quote(payee.handle, safe=""), money.plain(amount, currency)
    shown = money.formatted(amount, currency)
    if payee.pay_by == Player.PayBy.PAYPAL:
        return WayToPay(f"PayPal {shown}", f"https://paypal.me/{handle}/{figure}{currency}")
    if payee.pay_by != Player.PayBy.VENMO:
        return WayToPay(payee.handle)
    if currency != "USD":  # Venmo would take the figure for dollars.
        return WayToPay(f"Venmo @{payee.handle}")
    query = urlencode({"txn": "pay", "amount": figure, "note": "Napalm"})
    return WayToPay(f"Venmo {shown}", f"https://venmo.com/{handle}?{query}")
