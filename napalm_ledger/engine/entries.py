"""What can happen at the table. An entry holds facts, never an amount derived from them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import Any, NamedTuple, assert_never

from .rules import HouseRules


class PotFate(StrEnum):
    BY_TOKENS = "by_tokens"
    LEADER = "leader"
    REFUND = "refund"
    CARRY = "carry"

    @property
    def gives_antes_back(self) -> bool:
        return self in (PotFate.REFUND, PotFate.CARRY)


class Carried(NamedTuple):
    """One player's part in a game that was left unfinished."""

    antes: int
    tokens: int


@dataclass(frozen=True, slots=True)
class Join:
    player: str
    after: str | None = None


@dataclass(frozen=True, slots=True)
class Leave:
    player: str


@dataclass(frozen=True, slots=True)
class Move:
    player: str
    after: str


@dataclass(frozen=True, slots=True)
class BuyIn:
    player: str
    chips: int
    paid_to: str | None = None
    seller: str | None = None


@dataclass(frozen=True, slots=True)
class Transfer:
    payer: str
    payee: str
    chips: int
    note: str = ""


@dataclass(frozen=True, slots=True)
class SharedCost:
    """Money that one player paid for some of the table, in the currency's smallest unit."""

    paid_by: str
    amount: int
    among: tuple[str, ...]
    what: str = ""


@dataclass(frozen=True, slots=True)
class StartGame:
    dealer: str
    rules: HouseRules = field(default_factory=HouseRules)
    carried: Mapping[str, Carried] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class ChangeRules:
    rules: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Deal:
    dealer: str | None = None


@dataclass(frozen=True, slots=True)
class Round:
    yes: tuple[str, ...] = ()
    challengers: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class EndHand:
    pass


@dataclass(frozen=True, slots=True)
class EndGame:
    pot: PotFate


@dataclass(frozen=True, slots=True)
class Results:
    """A night known only by its outcome, in the currency's smallest unit."""

    amounts: Mapping[str, int]
    unaccounted: int = 0  # What books that were a little off lack to sum to zero.


@dataclass(frozen=True, slots=True)
class Close:
    pass


Entry = (
    Join
    | Leave
    | Move
    | BuyIn
    | Transfer
    | SharedCost
    | StartGame
    | ChangeRules
    | Deal
    | Round
    | EndHand
    | EndGame
    | Results
    | Close
)


class Topic(Enum):
    """What an entry is about, which decides how it fares when those round it are corrected."""

    HAND = auto()
    GAME = auto()
    PEOPLE = auto()  # Who came and went, and what they bought or gave: true whatever was played.
    NIGHT = auto()


def topic_of(entry: Entry) -> Topic:
    match entry:
        case Deal() | Round() | EndHand():
            return Topic.HAND
        case StartGame() | ChangeRules() | EndGame():
            return Topic.GAME
        case Join() | Leave() | Move() | BuyIn() | Transfer() | SharedCost():
            return Topic.PEOPLE
        case Results() | Close():
            return Topic.NIGHT
        case _:
            assert_never(entry)


def is_same_entry(one: Entry, other: Entry) -> bool:
    """Whether two entries say the same, whichever order the seats were tapped in."""

    def gist(entry: Entry) -> object:
        if isinstance(entry, Round):
            return set(entry.yes), set(entry.challengers), set(entry.winners)
        return Deal() if isinstance(entry, Deal) else entry  # The hand shows who dealt.

    return gist(one) == gist(other)
