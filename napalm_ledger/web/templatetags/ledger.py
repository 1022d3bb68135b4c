"""Filters and tags that every template has."""

import re
from uuid import uuid4

import segno
from django import template
from django.conf import settings
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from napalm_ledger.books.journal.book import Book
from napalm_ledger.books.models import Night, Player
from napalm_ledger.books.money import stamps
from napalm_ledger.books.statistics.scope import Scope
from napalm_ledger.engine import money, names, words
from napalm_ledger.exchange import troubles
from napalm_ledger.exchange.backups import folders

register = template.Library()
register.filter("chips", money.chips)
register.filter("money", money.formatted)
register.filter("plain", money.plain)
register.filter("counted", words.counted)
register.filter("listed", names.listed)

MOST_PIPS = 6


@register.filter
def signed(amount: int, unit: Scope | str | None = None) -> SafeString:
    """A gain or a loss, in chips, a currency or a scope's unit."""
    if isinstance(unit, Scope):
        text = unit.show(amount)
    else:
        text = (
            money.formatted(amount, unit, signed=True) if unit else money.chips(amount, signed=True)
        )
    tone = "gain" if amount > 0 else "loss" if amount < 0 else "even"
    return format_html('<span class="{}">{}</span>', tone, text)


@register.filter
def pips(held: int, target: int) -> SafeString:
    """Tokens as a row of discs, or as a count where the row would not fit a seat."""
    shown = '<i class="held"></i>' * held + "<i></i>" * (target - held)
    if target > MOST_PIPS:
        shown = f'<i class="held"></i> {held:d} of {target:d}'
    label = f"{held:d} of {target:d} tokens"
    return mark_safe(f'<span class="pips" role="img" aria-label="{label}">{shown}</span>')


@register.filter
def linked(player: Player) -> SafeString:
    link = '<a class="player c{}" href="{}">{}</a>'
    return format_html(link, player.colour, player.get_absolute_url(), player.name)


@register.filter
def qr_code(link: str) -> SafeString:
    code = segno.make(link, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


@register.inclusion_tag("forms/once.html")
def once(
    book: Book | None = None, *, shown: str = "", with_money: bool = False
) -> dict[str, object]:
    """The hidden fields that let a form write once, and only on the figures that it shows."""
    stamp = stamps.of_money(book.night) if book and with_money else ""
    return {"key": uuid4(), "book": book, "shown": shown, "money": stamp}


@register.inclusion_tag("parts/troubles.html", takes_context=True)
def storage_troubles(context: template.RequestContext) -> dict[str, object]:
    found = troubles.current()
    latest = folders.latest(folders.own()) if "database" in found else None
    return {"troubles": found.values(), "latest": latest, "request": context.request}


@register.filter
def with_code(words: object) -> SafeString:
    """A message names a command between backticks."""
    return mark_safe(re.sub("`(.*?)`", r"<code>\1</code>", escape(str(words))))


@register.simple_tag
def host_zone() -> str:
    """Dates outside any one night are by the clock of the latest."""
    return Night.objects.newest_first().values_list("time_zone", flat=True).first() or "UTC"


@register.filter
def size(amount: int) -> int:
    return abs(amount)


@register.simple_tag
def is_demo() -> bool:
    return bool(settings.DEMO)
