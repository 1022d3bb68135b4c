"""What has changed a player's money since they heard what to pay, so that a debt can say why."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from enum import Enum, auto
from typing import NamedTuple

from napalm_ledger.engine.play import replay, table_after
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.table import Step

from ..journal.book import Book
from ..models import Change
from .owed import OwedForNight


class Cause(Enum):
    CORRECTION = auto()
    POT = auto()  # A refund or a share of a pot that they had anted into.
    PLAY = auto()


class LateChange(NamedTuple):
    gain: int  # In money. Shared costs are left out, since a debt names those anyway.
    cause: Cause


def find_late_changes(owed: OwedForNight) -> dict[str, LateChange]:
    """Find whose money has changed since a night closed, or since they first paid or went home."""
    book = owed.book
    changes = list(book.night.changes.order_by("version"))
    steps_by_changes_undone: dict[int, Sequence[Step]] = {}
    late_changes = {}
    for name, later_changes in _later_changes_by_player(owed, changes).items():
        count = len(later_changes)
        if not count:
            continue
        with suppress(Refusal):  # After a merge of players, an old version may not replay.
            if count not in steps_by_changes_undone:
                steps_by_changes_undone[count] = _replay_without(book, later_changes)
            late_change = _compare(book, name, steps_by_changes_undone[count], later_changes)
            if late_change.gain:
                late_changes[name] = late_change
    return late_changes


def _later_changes_by_player(
    owed: OwedForNight, changes: list[Change]
) -> Mapping[str, list[Change]]:
    """List the changes that came after each player first heard their figure."""
    book = owed.book
    closing_line = book.line_numbers[-1]
    # A night that came from a file may have been closed by no change.
    closing = next((change for change in changes if closing_line in change.added), None)
    version_at_closing = closing.version if closing else 0

    first_paid: dict[str, datetime] = {}
    for payment in owed.payments:
        both = [payment.payer, payment.payee]
        for player in both if payment.debt_id else filter(None, [payment.player_going_home]):
            first_paid.setdefault(player.name, payment.made_at)

    def is_later(change: Change, name: str) -> bool:
        is_after_paying = name in first_paid and change.at > first_paid[name]
        return is_after_paying or change.version > version_at_closing

    return {
        name: [change for change in changes if is_later(change, name)] for name in owed.own_balances
    }


def _replay_without(book: Book, latest_changes: Sequence[Change]) -> Sequence[Step]:
    in_force = set(book.line_numbers)
    for change in reversed(latest_changes):
        in_force.difference_update(change.added)
        in_force.update(change.voided)
    return replay(book.entries_at(in_force))


def _compare(
    book: Book, name: str, old_steps: Sequence[Step], later_changes: Sequence[Change]
) -> LateChange:
    chip_value = book.night.chip_value

    def money_after(steps: Sequence[Step]) -> int:
        table = table_after(steps)
        return table.owed(chip_value).get(name, 0) - table.costs.get(name, 0)

    def from_pots(steps: Sequence[Step]) -> int:
        return sum(step.payouts.get(name, 0) for step in steps) * chip_value

    gain = money_after(book.steps) - money_after(old_steps)
    is_corrected = any(change.kind == Change.Kind.CORRECTION for change in later_changes)
    if gain > 0 and gain == from_pots(book.steps) - from_pots(old_steps):
        return LateChange(gain, Cause.POT)
    return LateChange(gain, Cause.CORRECTION if is_corrected else Cause.PLAY)
