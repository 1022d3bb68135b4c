from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from napalm_ledger.engine.names import folded

from ..answers import Answers
from ..grid import Cell, Line, columns_of

BY_ROWS, PLAYERS_ACROSS, NIGHTS_ACROSS = "a row per player", "players across", "nights across"


class Found(NamedTuple):
    """The cells that give one player's result for one night."""

    night: str  # Tells apart the nights of one date.
    date: Cell
    player: Cell
    others: dict[str, Cell]  # By role; none is blank.
    rebuys: tuple[Cell, ...] = ()


@dataclass
class Layout:
    tab: str
    rows: list[Line]
    answers: Answers
    marks: Mapping[str, str]  # The host's own word, by a line's key.
    kind: str = PLAYERS_ACROSS
    service: str = ""  # Whose export it is.
    header: Line | None = None
    roles: dict[str, str] = field(default_factory=dict)  # Any line that has none is skipped.
    found: list[Found] = field(default_factory=list)
    totals: list[tuple[Cell, Cell]] = field(default_factory=list)  # The sheet's own, by player.
    for_fun: int = 0  # Rows that were left out as nights without money.

    @cached_property
    def columns(self) -> list[Line]:
        return columns_of(self.rows)

    @cached_property
    def unwanted(self) -> set[str]:
        return set(map(folded, self.answers.skip))

    @property
    def skipped(self) -> list[str]:
        return [str(line) for line in (*self.columns, *self.rows) if self.role(line) == "skip"]

    def role(self, line: Line) -> str:
        return self.roles.get(line.key, "skip")

    def decide(self, key: str, role: str) -> str:
        self.roles[key] = self.marks.get(key, role)
        return self.roles[key]

    def marked(self, lines: list[Line], role: str) -> Line | None:
        return next((line for line in lines if self.marks.get(line.key) == role), None)

    def is_unwanted(self, line: Line, header: Line) -> bool:
        """A label that heads something names that, and not each line that mentions it."""
        said = {folded(cell.text) for cell in line.cells.values()} if self.unwanted else set()
        return bool(said & self.unwanted) and bool(
            said & self.unwanted - {folded(cell.text) for cell in header.cells.values()}
        )
