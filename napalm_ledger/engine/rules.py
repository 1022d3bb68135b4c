"""The fixed shape of the game, and the house rules that vary it."""

from dataclasses import asdict, dataclass, fields
from typing import NamedTuple, TypedDict, cast

from .refusal import Refusal

MOST_SEATS = 7
FEWEST_TO_START = 4
FEWEST_TO_PLAY = 2
MOST_ANTE = 1_000
MOST_TOKENS_TO_WIN = 20
MOST_SKIPPED_DEALS = 99


class Stage(NamedTuple):
    """One of the three stages of a hand."""

    number: int
    cards: int  # How many each player holds.
    name: str
    deal: str  # For display: what the dealer does.
    wins: str  # For display: which hand is best.
    is_low: bool = False


STAGES = (
    Stage(1, 2, "2 cards high", "Deal 2 cards each", "Best is A-A"),
    Stage(2, 5, "5 cards low", "Deal 3 more each", "Best is 7-5-4-3-2", is_low=True),
    Stage(3, 7, "7 cards high", "Deal 2 more each", "Best five of the seven"),
)


@dataclass(frozen=True, slots=True)
class HouseRules:
    """The rules that are agreed for one game. The defaults are the standard game."""

    ante: int = 1
    tokens_to_win: int = 5
    cap: int | None = None  # The most that one loser pays one winner.
    last_yes_token: bool = True  # The last to declare gets a token for an unchallenged lone yes.
    catch_up: bool = False  # At each deal, players top their antes up to the most anyone has paid.
    short_handed: bool = False  # A game may start with two or three players.

    def validate(self) -> None:
        """Refuse any rule that is out of range."""
        if not 1 <= self.ante <= MOST_ANTE:
            raise Refusal(f"The ante must be from 1 to {MOST_ANTE:,}, not {self.ante}.")
        if not 1 <= self.tokens_to_win <= MOST_TOKENS_TO_WIN:
            raise Refusal(
                f"Tokens to win must be from 1 to {MOST_TOKENS_TO_WIN}, not {self.tokens_to_win}."
            )
        if self.cap is not None and self.cap < 1:
            raise Refusal(f"The cap must be 1 or more, not {self.cap}.")

    @property
    def fewest_to_start(self) -> int:
        return FEWEST_TO_PLAY if self.short_handed else FEWEST_TO_START

    def stake(self, pot: int) -> int:
        """What one loser of a showdown pays one winner."""
        return pot if self.cap is None else min(pot, self.cap)


class RuleChanges(TypedDict, total=False):
    """New values for some of the `HouseRules`. A rule that is left out stays as it was."""

    ante: int
    tokens_to_win: int
    cap: int | None
    last_yes_token: bool
    catch_up: bool
    short_handed: bool


RULE_NAMES = tuple(field.name for field in fields(HouseRules))


def rule_changes(before: HouseRules, after: HouseRules) -> RuleChanges:
    """The rules that differ, with their new values."""
    old_values = asdict(before)
    changes = {name: value for name, value in asdict(after).items() if value != old_values[name]}
    return cast(RuleChanges, changes)
