"""The optional parts of a file: players' details, the trail of changes, plans and payments."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any
from uuid import uuid4

from napalm_ledger.books.journal.book import Line
from napalm_ledger.books.models import Change, Payment, Player, Season
from napalm_ledger.books.portable_ledger import PortableChange, PortableOwing
from napalm_ledger.engine import limits
from napalm_ledger.engine.codec import Json
from napalm_ledger.engine.entries import Deal, Entry, Transfer
from napalm_ledger.engine.faces import clean_emoji
from napalm_ledger.engine.names import clean_name
from napalm_ledger.engine.refusal import Refusal

from . import shapes
from .shapes import Names, Shape, a_count, a_list, a_time, a_uuid, an_object, optional, required

_a_kind_of_change = shapes.one_of(Change.Kind.values)
_line_numbers = a_list(a_count)


def read_player(data: Json, name: Names) -> Player:
    return Player(
        uuid=optional(data, "id", a_uuid) or uuid4(),
        name=required(data, "name", name),
        colour=(optional(data, "colour", a_count) or 0) % Player.COLOURS,
        emoji=optional(data, "emoji", lambda value: clean_emoji(shapes.a_word(value))) or "",
        archived=optional(data, "archived", shapes.a_flag) or False,
        pay_by=optional(data, "pay_by", shapes.one_of(Player.PayBy.values)) or "",
        handle=optional(data, "handle", shapes.text(limits.HANDLE_LENGTH)) or "",
    )


def read_season(value: Any) -> Season:
    data = an_object(value)
    return Season(
        uuid=optional(data, "id", a_uuid) or uuid4(),
        name=required(data, "name", lambda name: clean_name(shapes.a_word(name))),
        first=required(data, "first", shapes.a_date),
        last=required(data, "last", shapes.a_date),
    )


def read_stars(data: Json, lines: Sequence[Line]) -> dict[str, str]:
    """One on a hand that was taken back goes when the trail does."""
    in_force = dict(enumerate((line for line in lines if line.in_force), 1))
    voided = {line.number: line for line in lines if not line.in_force}
    stars = {}
    for star in optional(data, "stars", a_list(an_object)) or []:
        key, among = ("line", voided) if "line" in star else ("entry", in_force)
        line = among.get(required(star, key, a_count))
        if line and isinstance(line.entry, Deal):
            caption = optional(star, "caption", shapes.text(limits.TITLE_LENGTH))
            stars[str(line.number)] = caption or ""
        elif key == "entry":
            raise Refusal(f"a star is on entry {star[key]}, which is no deal.")
    return stars


def with_note(entry: Entry, data: Json, key: str) -> Entry:
    note = optional(data, key, shapes.text(limits.TITLE_LENGTH))
    return replace(entry, note=note) if note and isinstance(entry, Transfer) else entry


def read_trail(
    trail: Json, entries: Sequence[Entry], an_entry: Shape[Entry]
) -> tuple[list[Line], list[PortableChange]]:
    """Thread the voided lines back among the entries in force."""
    voided = {
        required(data, "line", a_count): with_note(required(data, "entry", an_entry), data, "note")
        for data in optional(trail, "voided", a_list(an_object)) or []
    }
    numbers = range(1, len(entries) + len(voided) + 1)
    misfit = Refusal("it does not fit the entries. Remove “trail” to import the night without it.")
    if not all(number in numbers for number in voided):
        raise misfit
    in_force = iter(entries)
    lines = [
        Line(n, voided[n], False) if n in voided else Line(n, next(in_force), True) for n in numbers
    ]
    changes = optional(trail, "changes", a_list(_a_change)) or []
    standing = {line.number: line.in_force for line in lines}
    for change in reversed(changes):
        left = dict.fromkeys(change.added, True) | dict.fromkeys(change.voided, False)
        if not left or any(standing.get(number) is not state for number, state in left.items()):
            raise misfit
        standing |= {number: not state for number, state in left.items()}
    return lines, changes


def read_owings(data: Json, name: Names, currency: str | None = None) -> list[PortableOwing]:
    """A night's lines and payments are in its currency. Those of nettings name their own."""

    def a_line(value: Any) -> PortableOwing:
        line = an_object(value)
        unit = currency or required(line, "currency", shapes.a_currency)
        unit = optional(line, "currency", shapes.a_currency) or unit
        amount = required(line, "amount", shapes.an_amount(unit))
        if amount < 1:
            raise shapes.mismatch(line["amount"], "an amount above zero")
        people = required(line, "from", name), required(line, "to", name)
        netting = optional(line, "netting", a_uuid)
        return PortableOwing(required(line, "id", a_uuid), *people, amount, unit, netting)

    def a_payment(value: Any) -> PortableOwing:
        return a_line(value)._replace(
            kind=required(value, "kind", shapes.one_of(Payment.Kind.values)),
            debt=optional(value, "line", a_uuid),
            made_at=required(value, "at", a_time),
            taken_back_at=optional(value, "taken_back_at", a_time),
            batch=optional(value, "batch", a_uuid),
        )

    plan = optional(data, "plan", a_list(a_line)) or []
    payments = optional(data, "payments", a_list(a_payment)) or []
    standing = [payment for payment in payments if not payment.taken_back_at]
    if currency and any(owing.currency != currency for owing in [*plan, *standing]):
        raise Refusal(f"its plan and payments must be in {currency}.")
    _require_payments_to_fit(plan, standing)
    return [*plan, *payments]


def _a_change(value: Any) -> PortableChange:
    data = an_object(value)
    return PortableChange(
        required(data, "kind", _a_kind_of_change),
        required(data, "at", a_time),
        optional(data, "added", _line_numbers) or [],
        optional(data, "voided", _line_numbers) or [],
    )


def _require_payments_to_fit(plan: list[PortableOwing], payments: list[PortableOwing]) -> None:
    left = Counter({(ln.uuid, ln.payer, ln.payee, ln.currency): ln.amount for ln in plan})
    for payment in payments:
        if payment.debt:
            line = (payment.debt, payment.payer, payment.payee, payment.currency)
            left[line] -= payment.amount
            if left[line] < 0:
                raise Refusal(f"payment {payment.uuid} does not fit its line of the plan.")
