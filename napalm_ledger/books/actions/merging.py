"""Making one player of two who are the same person."""

from contextlib import suppress

from django.db import transaction

from napalm_ledger.engine import codec
from napalm_ledger.engine.refusal import Refusal

from .. import players
from ..journal.book import (
    UnreadableNight,
    book_from_rows,
    journal_rows,
    load_book,
    names_by_attendance_id,
)
from ..models import Attendance, Debt, Matchup, Night, Payment, Player
from ..statistics import totals
from . import derived


@transaction.atomic
def merge_players(duplicate: Player, into: Player) -> None:
    duplicate, into = players.reload_player(duplicate), players.reload_player(into)
    if duplicate == into:
        raise Refusal("Choose two different players.")
    shared = list(
        Night.objects.filter(attendance__player=duplicate).filter(attendance__player=into)
    )
    for night in shared:
        _merge_attendance(night, duplicate, into)
    Attendance.objects.filter(player=duplicate).update(player=into)
    for model in totals.MODELS:
        model._default_manager.filter(player=duplicate).update(player=into)
    Matchup.objects.filter(opponent=duplicate).update(opponent=into)
    for owings in (Debt.objects, Payment.objects):
        # Between the two of them, it would be from a player to themselves.
        owings.filter(payer__in=[duplicate, into], payee__in=[duplicate, into]).delete()
        owings.filter(payer=duplicate).update(payer=into)
        owings.filter(payee=duplicate).update(payee=into)
    if not into.handle:
        into.pay_by, into.handle = duplicate.pay_by, duplicate.handle
    into.emoji = into.emoji or duplicate.emoji
    into.archived = into.archived and duplicate.archived
    into.save()
    duplicate.delete()
    for night in shared:
        derived.refresh(night)


def _merge_attendance(night: Night, duplicate: Player, into: Player) -> None:
    """Both are in this night's journal. That is fine if one is only in lines taken back."""
    book = load_book(night)
    if {duplicate.name, into.name} <= set(codec.players_in(book.entries)):
        raise Refusal(
            f"{duplicate.name} and {into.name} both played on {night.date}, so they cannot be "
            "one person. If that is a mistake, correct that night first."
        )
    refs = book.attendance_ids | {duplicate.name: book.attendance_ids[into.name]}
    for line in book.lines:
        if duplicate.name in codec.players_in([line.entry]):
            entry = codec.encode_entry(line.entry, refs.__getitem__)
            night.lines.filter(number=line.number).update(entry=entry)
    night.attendance.filter(player=duplicate).delete()


def repair_entries_of_merged_player(night: Night) -> None:
    """Version 1.0.0 could store an entry that names a player who had just been merged away.

    Whom they were merged into has an arrival here that was taken back. If only one such
    player fits the play, the entry is given to them.
    """
    names = names_by_attendance_id(night)
    rows = journal_rows(night)
    try:
        entries = {number: codec.decode_entry(data) for number, data, _ in rows}
        (lost,) = set(codec.players_in(entries.values())) - set(names)
    except (AttributeError, KeyError, TypeError, ValueError):
        return
    undone = night.lines.filter(type="join", in_force=False).values_list("entry", flat=True)
    fitting = []
    for heir in {entry["player"] for entry in undone} & set(names):
        with suppress(UnreadableNight):
            book_from_rows(night, None, names | {lost: names[heir]}, rows)
            fitting.append(heir)
    if len(fitting) != 1:
        return
    for number, entry in entries.items():
        if lost in codec.players_in([entry]):
            mended = codec.encode_entry(entry, lambda ref: fitting[0] if ref == lost else ref)
            night.lines.filter(number=number).update(entry=mended)
