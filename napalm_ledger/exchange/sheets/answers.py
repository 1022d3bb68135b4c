"""What a sheet may leave open, and what the host can say about it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from napalm_ledger.engine.refusal import Refusal


@dataclass(frozen=True)
class Answers:
    currency: str | None = None
    cents: bool | None = None
    dates: str | None = None  # dmy or mdy
    decimal: str | None = None  # . or ,
    year: int | None = None
    time_zone: str | None = None
    unbalanced: str | None = None  # keep or skip
    zero: str | None = None  # absent or played
    encoding: str | None = None
    sheet: Sequence[str] = ()
    layout: str | None = None
    columns: Sequence[str] = ()  # A role for each column of a sheet with a row per player.
    skip: Sequence[str] = ()
    rename: Mapping[str, str] = field(default_factory=dict)
    marks: Mapping[str, str] = field(default_factory=dict)  # A role for a line, such as `0-r5`.
    replace: bool = False


class Question(Refusal):
    """The sheet reads more than one way. `topic` is the field of `Answers` that settles it.

    With `meanwhile` for an answer, reading goes on, to find the other questions.
    """

    def __init__(self, topic: str, message: str, meanwhile: object = None) -> None:
        super().__init__(message)
        self.topic, self.meanwhile = topic, meanwhile
