"""What a sheet may leave open, and what the host can say about it."""

from collections.abc import Sequence
from dataclasses import dataclass

from napalm_ledger.engine.refusal import Refusal


@dataclass(frozen=True)
class Answers:
    currency: str | None = None
    cents: bool = False
    dates: str | None = None  # dmy or mdy
    decimal: str | None = None  # . or ,
    columns: Sequence[str] = ()  # A role for each column of a sheet with a row per player.


class Question(Refusal):
    """The sheet reads more than one way. `topic` is the field of `Answers` that settles it."""

    def __init__(self, topic: str, message: str) -> None:
        super().__init__(message)
        self.topic = topic
