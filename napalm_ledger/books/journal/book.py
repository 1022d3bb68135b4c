"""A night read from the journal and replayed."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from django.forms import model_to_dict

from napalm_ledger.engine import codec, words
from napalm_ledger.engine.entries import BuyIn, Entry, StartGame
from napalm_ledger.engine.play import replay, table_after
from napalm_ledger.engine.refusal import Refusal, RefusedEntry
from napalm_ledger.engine.table import Step, Table

from ..models import Attendance, Change, Night, Player
from ..transactions import read_transaction


class UnreadableNight(Refusal):
    """A night whose journal does not replay. It must not take any other night down with it."""

    def __init__(self, night: Night, why: str) -> None:
        super().__init__(
            f"The {night} cannot be read: {why} `napalm-ledger verify --rebuild` may mend it."
        )
        self.night, self.why = night, why


class Line(NamedTuple):
    number: int
    entry: Entry
    in_force: bool


@dataclass(frozen=True)
class Book:
    """Entries and tables here name players as they are called now."""

    night: Night
    latest_change: Change | None
    names: dict[str, str]  # By attendance id.
    lines: Sequence[Line]  # In order, voided ones too.
    steps: Sequence[Step]  # One for each line in force.
    is_locked: bool = False  # Read inside the write's own transaction.

    @property
    def version(self) -> int:
        return self.night.era + (self.latest_change.version if self.latest_change else 0)

    @property
    def poll_fingerprint(self) -> str:
        return _poll_fingerprint(self.night, self.version, self.players.values())

    @cached_property
    def table(self) -> Table:
        return table_after(self.steps)

    @cached_property
    def entries(self) -> list[Entry]:
        return [step.entry for step in self.steps]

    @cached_property
    def line_numbers(self) -> list[int]:
        """The line number of each step."""
        return [line.number for line in self.lines if line.in_force]

    @cached_property
    def attendance_ids(self) -> dict[str, str]:
        return {name: ref for ref, name in self.names.items()}

    @cached_property
    def players(self) -> dict[str, Player]:
        attendance = Attendance.objects.filter(pk__in=self.names).select_related("player")
        return {self.names[str(row.pk)]: row.player for row in attendance}

    @property
    def can_undo(self) -> bool:
        """Past the recorded changes, undo goes on entry by entry, back to the set-up."""
        if self.change_to_undo:
            return True
        return any(isinstance(step.entry, StartGame) for step in self.steps[:-1])

    @property
    def first_buy_in(self) -> BuyIn | None:
        """The night's usual terms for buying chips."""
        return next((entry for entry in self.entries if isinstance(entry, BuyIn)), None)

    def change(self, version: int | None) -> Change | None:
        if not version:
            return None
        if self.latest_change and self.latest_change.version == version:
            return self.latest_change
        return self.night.changes.filter(version=version).first()

    @cached_property
    def change_to_undo(self) -> Change | None:
        return self.change(self.latest_change.next_undo) if self.latest_change else None

    @cached_property
    def change_to_redo(self) -> Change | None:
        return self.change(self.latest_change.next_redo) if self.latest_change else None

    def narrate(self, step: Step) -> str:
        return words.narrate_step(step, self.night.currency)

    def describe(self, entry: Entry) -> str:
        return words.describe_entry(entry, self.night.currency)

    def entries_at(self, numbers: Iterable[int]) -> list[Entry]:
        wanted = set(numbers)
        return [line.entry for line in self.lines if line.number in wanted]

    def table_before(self, index: int) -> Table:
        return self.steps[index].before if index < len(self.steps) else self.table


def load_book(night: Night) -> Book:
    with read_transaction():
        latest = night.changes.order_by("version").last()
        rows = journal_rows(night)
        names = names_by_attendance_id(night)
    return book_from_rows(night, latest, names, rows)


def journal_rows(night: Night) -> list[Any]:
    return list(night.lines.order_by("position").values_list("number", "entry", "in_force"))


def book_from_rows(
    night: Night, latest: Change | None, names: dict[str, str], rows: list[Any]
) -> Book:
    try:
        lines = [
            Line(number, codec.decode_entry(data, names.__getitem__), in_force)
            for number, data, in_force in rows
        ]
        return Book(night, latest, names, lines, replay(ln.entry for ln in lines if ln.in_force))
    except RefusedEntry as misfit:
        raise UnreadableNight(
            night, f"entry {misfit.index + 1} does not replay. {misfit}"
        ) from None
    except (AttributeError, KeyError, TypeError, ValueError):
        raise UnreadableNight(night, "an entry is damaged, or names someone unknown.") from None


def readable_books(nights: Iterable[Night]) -> Iterator[Book]:
    for night in nights:
        with suppress(UnreadableNight):
            yield load_book(night)


def reload_book(night: Night) -> Book:
    """For a write, which must judge the night as it is inside its own transaction."""
    return replace(load_book(reload_night(night)), is_locked=True)


def reload_night(night: Night) -> Night:
    """After a restore, the same row may be another night's."""
    if stored := Night.objects.filter(pk=night.pk, uuid=night.uuid).first():
        return stored
    raise Refusal("Not saved: a backup was restored meanwhile, and this night is not in it.")


def is_current(book: Book) -> bool:
    """Whether nothing has changed under it, beside its journal, whose version says so itself."""
    fields = ("pk", "uuid", "era", "binned", "currency", "chip_value", "round_to")
    same = Night.objects.filter(**{name: getattr(book.night, name) for name in fields})
    return same.exists() and names_by_attendance_id(book.night) == book.names


def current_version(night: Night) -> int:
    versions = Change.objects.filter(night=night).order_by("-version")
    return night.era + (versions.values_list("version", flat=True).first() or 0)


def names_by_attendance_id(night: Night) -> dict[str, str]:
    return {str(pk): name for pk, name in night.attendance.values_list("pk", "player__name")}


def current_poll_fingerprint(night: Night) -> str:
    """What `Book.poll_fingerprint` would be, without replaying the night."""
    return _poll_fingerprint(
        night, current_version(night), Player.objects.filter(attendance__night=night)
    )


def fingerprint(*parts: object) -> str:
    return sha256(repr(parts).encode(errors="replace")).hexdigest()[:16]


def _poll_fingerprint(night: Night, version: int, players: Iterable[Player]) -> str:
    """Changes with the journal, the night's details, anything about a player, and a restore."""
    shown = sorted((p.name, p.face, p.colour, p.pay_by, p.handle) for p in players)
    return fingerprint(version, model_to_dict(night), shown)
