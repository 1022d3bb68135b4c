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
from napalm_ledger.books.money import fingerprints
from napalm_ledger.books.statistics.scope import Scope
from napalm_ledger.engine import money, names, words
from napalm_ledger.exchange import storage_problems
from napalm_ledger.exchange.backups import folders

from ..presenters.accounts import Account

register = template.Library()
register.filter("chips", money.format_chips)
register.filter("money", money.format_money)
register.filter("plain", money.format_plain)
register.filter("counted", words.pluralize)
register.filter("listed", lambda items: names.join_with_and(map(str, items)))
register.filter("ordinal", words.ordinal)

MOST_PIPS = 6


@register.filter
def signed(amount: int, unit: Scope | str | None = None) -> SafeString:
    """A gain or a loss, in chips, a currency or a scope's unit."""
    if isinstance(unit, Scope):
        text = unit.format_amount(amount)
    else:
        text = (
            money.format_money(amount, unit, signed=True)
            if unit
            else money.format_chips(amount, signed=True)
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
def face(player: Player, standing: str = "beside a name") -> SafeString:
    """One that stands alone says whose it is."""
    whose = (
        format_html('role="img" aria-label="{0}" title="{0}"', player.name)
        if standing == "alone"
        else mark_safe('aria-hidden="true"')
    )
    return format_html(
        '<i class="avatar c{}" data-face="{}" {}></i>', player.colour, player.face, whose
    )


@register.filter
def named(player: Player) -> SafeString:
    return format_html('<span class="player">{}<span>{}</span></span>', face(player), player.name)


@register.simple_tag(takes_context=True)
def linked(context: template.Context, player: Player) -> SafeString:
    """The link keeps the period that the page shows. A guest has nowhere to follow it to."""
    if context.get("guest"):
        return named(player)
    address = player.get_absolute_url() + (context.get("period") or "")
    link = '<a class="player" href="{}">{}<span>{}</span></a>'
    return format_html(link, address, face(player), player.name)


@register.filter
def qr_code(link: str) -> SafeString:
    code = segno.make(link, micro=False)
    return mark_safe(code.svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


@register.inclusion_tag("forms/once.html")
def once(
    book: Book | None = None, *, shown: str = "", with_money: bool = False
) -> dict[str, object]:
    """The hidden fields that let a form write once, and only on the figures that it shows."""
    stamp = fingerprints.of_money(book) if book and with_money else ""
    return {"key": uuid4(), "book": book, "shown": shown, "money": stamp}


@register.inclusion_tag("parts/troubles.html", takes_context=True)
def storage_troubles(context: template.RequestContext) -> dict[str, object]:
    found = storage_problems.current_problems()
    latest = folders.latest_backup(folders.main_folder()) if "database" in found else None
    return {"troubles": found.values(), "latest": latest, "request": context.request}


@register.filter
def with_code(words: object) -> SafeString:
    """A message names a command between backticks."""
    return mark_safe(re.sub("`(.*?)`", r"<code>\1</code>", escape(str(words))))


@register.simple_tag
def parts_in_use(accounts: dict[str, Account]) -> list[str]:
    """A column of zeros says nothing."""
    each = [account.by_part for account in accounts.values()]
    return [title for title in next(iter(each), {}) if any(parts[title] for parts in each)]


@register.simple_tag
def host_zone() -> str:
    return Night.objects.host_zone()


@register.filter
def size(amount: int) -> int:
    return abs(amount)


@register.simple_tag
def is_demo() -> bool:
    return bool(settings.DEMO)
