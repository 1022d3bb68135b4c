"""A night read from the journal and replayed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import NamedTuple

from django.db.models import Exists, OuterRef
from django.forms import model_to_dict

from napalm_ledger.engine import codec, words
from napalm_ledger.engine.entries import BuyIn, Entry, StartGame
from napalm_ledger.engine.play import replay, table_after
from napalm_ledger.engine.refusal import Refusal, RefusedEntry
from napalm_ledger.engine.table import Step, Table

from ..models import Attendance, Change, JournalLine, Night, Player, Result
from ..transactions import read_transaction

_MOST_UNREADABLE_TO_SKIP = 5
_StoredLine = tuple[int, Mapping[str, object], bool]  # The fields of a `Line`, as stored.


class UnreadableNight(Refusal):
    """A night whose journal does not replay. It must not take any other night down with it."""

    def __init__(self, night: Night, why: str) -> None:
        super().__init__(
            f"The {night} cannot be read: {why} `napalm-ledger verify --rebuild` may repair it."
        )
        self.night = night
        self.why = why


class Line(NamedTuple):
    """An entry's numbered place in the journal."""

    number: int
    entry: Entry
    in_force: bool


@dataclass(frozen=True)
class Book:
    """One night: its journal, and the steps that replaying it gives.

    Its entries and tables name players as they are called now.
    """

    night: Night
    latest_change: Change | None
    names: dict[str, str]  # By attendance id.
    lines: Sequence[Line]  # In order, voided ones too.
    steps: Sequence[Step]  # One for each line in force.

    @property
    def version(self) -> int:
        return self.night.era + (self.latest_change.version if self.latest_change else 0)

    @property
    def poll_fingerprint(self) -> str:
        return _poll_fingerprint(self.night, self.version, self.players.values())

    @cached_property
    def table(self) -> Table:
        """The table as it stands now."""
        return table_after(self.steps)

    @cached_property
    def entries(self) -> list[Entry]:
        """The entries in force."""
        return [step.entry for step in self.steps]

    @cached_property
    def line_numbers(self) -> list[int]:
        """The line number of each step."""
        return [line.number for line in self.lines if line.in_force]

    @cached_property
    def attendance_ids(self) -> dict[str, str]:
        """Each player's attendance id, by name. Stored entries and the table's script use it."""
        return {name: attendance_id for attendance_id, name in self.names.items()}

    @cached_property
    def players(self) -> dict[str, Player]:
        """Each player, by name."""
        attendance = Attendance.objects.filter(pk__in=self.names).select_related("player")
        return {self.names[str(row.pk)]: row.player for row in attendance}

    @property
    def can_undo(self) -> bool:
        """Whether there is a change to undo, or else an entry after the night's set-up."""
        if self.change_to_undo:
            return True
        return any(isinstance(step.entry, StartGame) for step in self.steps[:-1])

    @property
    def first_buy_in(self) -> BuyIn | None:
        """The first buy-in, which sets the night's usual terms for buying chips."""
        return next((entry for entry in self.entries if isinstance(entry, BuyIn)), None)

    @cached_property
    def change_to_undo(self) -> Change | None:
        return self.change_at(self.latest_change.next_undo) if self.latest_change else None

    @cached_property
    def change_to_redo(self) -> Change | None:
        return self.change_at(self.latest_change.next_redo) if self.latest_change else None

    def change_at(self, version: int | None) -> Change | None:
        if not version:
            return None
        if self.latest_change and self.latest_change.version == version:
            return self.latest_change
        return self.night.changes.filter(version=version).first()

    def narrate(self, step: Step) -> str:
        return words.narrate_step(step, self.night.currency)

    def describe(self, entry: Entry) -> str:
        return words.describe_entry(entry, self.night.currency)

    def entries_at(self, line_numbers: Iterable[int]) -> list[Entry]:
        """Return the entries of these lines, voided or not, in the journal's order."""
        wanted = set(line_numbers)
        return [line.entry for line in self.lines if line.number in wanted]

    def table_before(self, index: int) -> Table:
        """Return the table before the step at this index, or as it stands if there is none."""
        return self.steps[index].before if index < len(self.steps) else self.table


def load_book(night: Night) -> Book:
    """Read a night's journal and replay it, or raise `UnreadableNight`."""
    with read_transaction():
        latest_change = Change.objects.filter(night=night).order_by("-version").first()
        return read_book(night, latest_change, names_by_attendance_id(night))


def read_book(night: Night, latest_change: Change | None, names: dict[str, str]) -> Book:
    """Read and replay a night's lines, calling its players by these names."""
    lines = JournalLine.objects.filter(night=night).order_by("position")
    rows = lines.values_list("number", "entry", "in_force")
    return _replay_rows(night, latest_change, names, rows)


def _replay_rows(
    night: Night, latest_change: Change | None, names: dict[str, str], rows: Iterable[_StoredLine]
) -> Book:
    try:
        lines = [
            Line(number, codec.decode_entry(stored, names.__getitem__), in_force)
            for number, stored, in_force in rows
        ]
        steps = replay(line.entry for line in lines if line.in_force)
    except RefusedEntry as refusal:
        why = f"entry {refusal.index + 1} does not replay. {refusal}"
        raise UnreadableNight(night, why) from None
    except (AttributeError, KeyError, TypeError, ValueError):
        raise UnreadableNight(night, "an entry is damaged, or names someone unknown.") from None
    return Book(night, latest_change, names, lines, steps)


def load_book_if_readable(night: Night) -> Book | None:
    try:
        return load_book(night)
    except UnreadableNight:
        return None


def readable_books(nights: Iterable[Night]) -> Iterator[Book]:
    """Load each night when it is asked for, and skip any that is unreadable."""
    return filter(None, map(load_book_if_readable, nights))


def readable_books_in_bulk(nights: Iterable[Night]) -> Iterator[Book]:
    """Like `readable_books`, but in two queries, for reading only: they lack their versions."""
    nights = list(nights)
    names: defaultdict[int, dict[str, str]] = defaultdict(dict)
    rows: defaultdict[int, list[_StoredLine]] = defaultdict(list)
    with read_transaction():
        attendance = Attendance.objects.filter(night__in=nights)
        for night_id, pk, name in attendance.values_list("night", "pk", "player__name"):
            names[night_id][str(pk)] = name
        lines = JournalLine.objects.filter(night__in=nights).order_by("position")
        for night_id, number, stored, in_force in lines.values_list(
            "night", "number", "entry", "in_force"
        ):
            rows[night_id].append((number, stored, in_force))
    for night in nights:
        with suppress(UnreadableNight):
            yield _replay_rows(night, None, names[night.pk], rows[night.pk])


def last_played_book() -> Book | None:
    """Load the latest night that was played at a table, and not typed in by its results."""
    results_without_chips = Result.objects.filter(night=OuterRef("pk"), chips=None)
    played = Night.objects.not_deleted().exclude(Exists(results_without_chips)).newest_first()
    return next(readable_books(played[:_MOST_UNREADABLE_TO_SKIP]), None)


def reload_book(night: Night) -> Book:
    """Load a night afresh, its own row included, as a write must inside its transaction."""
    return load_book(reload_night(night))


def reload_night(night: Night) -> Night:
    """Read a night's row again. After a restore, its primary key may be another night's."""
    try:
        return Night.objects.get(pk=night.pk, uuid=night.uuid)
    except Night.DoesNotExist:
        why = "Not saved: a backup was restored meanwhile, and this night is not in it."
        raise Refusal(why) from None


def names_by_attendance_id(night: Night) -> dict[str, str]:
    return {str(pk): name for pk, name in night.attendance.values_list("pk", "player__name")}


def current_version(night: Night) -> int:
    """Return what `Book.version` would be, without replaying the night."""
    versions = Change.objects.filter(night=night).order_by("-version")
    return night.era + (versions.values_list("version", flat=True).first() or 0)


def current_poll_fingerprint(night: Night) -> str:
    """Return what `Book.poll_fingerprint` would be, without replaying the night."""
    players = Player.objects.filter(attendance__night=night)
    return _poll_fingerprint(night, current_version(night), players)


def fingerprint(*parts: object) -> str:
    """Hash some values into a short text that changes whenever any of them does."""
    return sha256(repr(parts).encode(errors="replace")).hexdigest()[:16]


def _poll_fingerprint(night: Night, version: int, players: Iterable[Player]) -> str:
    """Fingerprint all that a live page shows: the journal, the night's details and its players."""
    details = sorted((p.name, p.face, p.colour, p.pay_by, p.handle) for p in players)
    return fingerprint(version, model_to_dict(night), details)
