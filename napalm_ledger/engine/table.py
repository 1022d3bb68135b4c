"""The table at one moment, and the step from one moment to the next.

Nothing here is ever changed in place: a step makes a new table, with `_replace`.
"""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from .entries import Carried, Entry, PotFate
from .rules import STAGES, HouseRules, Stage
from .settle import round_balances

NO_COUNTS: Mapping[str, int] = MappingProxyType({})


class Hand(NamedTuple):
    players: tuple[str, ...]  # Those still in it, in the order they declare.
    rounds: int = 0  # Already played.

    @property
    def stage(self) -> Stage:
        return STAGES[self.rounds]

    @property
    def last_to_declare(self) -> str:
        return self.players[-1]


class Game(NamedTuple):
    number: int
    rules: HouseRules
    dealer: str  # Whoever dealt last; the named dealer before the first deal.
    pot: int = 0
    hands: int = 0
    antes: Mapping[str, int] = NO_COUNTS
    tokens: Mapping[str, int] = NO_COUNTS

    @property
    def stake(self) -> int:
        return self.rules.stake(self.pot)

    def is_one_from_the_pot(self, player: str) -> bool:
        return self.tokens.get(player, 0) == self.rules.tokens_to_win - 1


class FinishedGame(NamedTuple):
    game: Game  # As it stood before the pot was paid out.
    winner: str | None
    fate: PotFate | None = None

    @property
    def carried(self) -> dict[str, Carried]:
        """What a later game may take up again."""
        if self.fate is not PotFate.CARRY:
            return {}
        antes, tokens = self.game.antes, self.game.tokens
        return {name: Carried(antes.get(name, 0), tokens.get(name, 0)) for name in antes}


class Table(NamedTuple):
    ring: tuple[str, ...] = ()  # Everyone who joined tonight, clockwise.
    seated: tuple[str, ...] = ()  # Those present, in the same order.
    nets: Mapping[str, int] = NO_COUNTS
    bought: Mapping[str, int] = NO_COUNTS  # Chips bought, less chips sold.
    cash: Mapping[str, int] = NO_COUNTS  # Cash paid for buy-ins, less cash taken, in chips.
    costs: Mapping[str, int] = NO_COUNTS  # Shared costs paid, less shares of them, in money.
    game: Game | None = None
    hand: Hand | None = None
    finished: tuple[FinishedGame, ...] = ()
    results: Mapping[str, int] | None = None
    closed: bool = False

    @property
    def pot(self) -> int:
        return self.game.pot if self.game else 0

    @property
    def latest_game(self) -> Game | None:
        """The game under way, or else the last one finished."""
        return self.game or (self.finished[-1].game if self.finished else None)

    @property
    def next_dealer(self) -> str | None:
        """Whose turn it is to deal the next hand, of this game or of a new one."""
        game = self.latest_game
        if game is None or not self.seated:
            return next(iter(self.seated), None)
        if game.hands == 0 and game.dealer in self.seated:
            return game.dealer
        return self.clockwise_from(game.dealer)[0]

    def clockwise_from(self, player: str) -> tuple[str, ...]:
        """The seated players, starting on the left of this player's place."""
        if player in self.seated:
            left = self.seated.index(player) + 1
            return self.seated[left:] + self.seated[:left]
        left = self.ring.index(player) + 1
        return tuple(name for name in self.ring[left:] + self.ring[:left] if name in self.seated)

    def tokens(self, player: str) -> int:
        return self.game.tokens.get(player, 0) if self.game else 0

    def stack(self, player: str) -> int:
        return self.bought.get(player, 0) + self.nets[player]

    def owed(self, chip_value: int, round_to: int = 0) -> dict[str, int]:
        """Money due to each player. Between games it sums to zero, and can be rounded."""
        exact = {
            name: (self.nets[name] + self.cash.get(name, 0)) * chip_value + self.costs.get(name, 0)
            for name in self.ring
        }
        return round_balances(exact, round_to) if round_to and not self.game else exact

    def money_won(self, chip_value: int) -> dict[str, int]:
        if self.results is not None:
            return dict(self.results)
        return {name: net * chip_value for name, net in self.nets.items()}


class SidePayment(NamedTuple):
    payer: str
    payee: str
    chips: int


class Step(NamedTuple):
    """One entry, the table on either side of it, and its effects."""

    entry: Entry
    before: Table
    after: Table
    antes: Mapping[str, int] = NO_COUNTS
    side_payments: tuple[SidePayment, ...] = ()
    token: str | None = None
    payouts: Mapping[str, int] = NO_COUNTS  # From the pot: won, shared or refunded.

    @property
    def wins_the_pot(self) -> bool:
        """Whether this is the round whose token took the pot."""
        return bool(self.token and self.payouts)

    @property
    def finished(self) -> FinishedGame | None:
        """The game that this step ended, if it ended one."""
        return self.after.finished[-1] if self.before.game and not self.after.game else None


def add_counts(
    counts: Mapping[str, int], changes: Mapping[str, int], sign: int = 1
) -> dict[str, int]:
    total = dict(counts)
    for name, change in changes.items():
        total[name] = total.get(name, 0) + sign * change
    return total
