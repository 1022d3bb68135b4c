"""Picking cards for the judge. The page carries the hands, and each tap gives the next page."""

from dataclasses import dataclass, field
from typing import NamedTuple

from napalm_ledger.engine.judge import RANKS, SUITS, Verdict, judge_hands
from napalm_ledger.engine.rules import MOST_SEATS, STAGES

_SUIT_NAMES = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
_SIZES = {str(stage.cards): stage.cards for stage in STAGES}


class Card(NamedTuple):
    code: str
    rank: str
    sign: str
    suit: str


class Held(NamedTuple):
    cards: list[Card | None]
    name: str
    wins: bool


DECK = {
    rank + suit: Card(rank + suit, rank.replace("T", "10"), sign, _SUIT_NAMES[suit])
    for suit, sign in SUITS.items()
    for rank in reversed(RANKS)
}


@dataclass
class Picking:
    size: int
    hands: list[list[str]] = field(default_factory=lambda: [[], []])
    filling: int = 0

    @classmethod
    def read(cls, state: str, usual_size: int) -> "Picking":
        """The inverse of `state`. Whatever makes no sense in it is dropped."""
        size, filling, *hands = [*state.split("|"), "", "", ""][: max(state.count("|") + 1, 4)]
        picking, left = cls(_SIZES.get(size, usual_size), []), dict(DECK)
        for hand in hands[:MOST_SEATS]:
            picking.hands.append([c for c in hand.split() if left.pop(c, None)][: picking.size])
        picking.tap(f"fill {filling}")
        return picking

    @property
    def state(self) -> str:
        return "|".join([str(self.size), str(self.filling), *map(" ".join, self.hands)])

    @property
    def has_room(self) -> bool:
        return len(self.hands) < MOST_SEATS

    def tap(self, what: str) -> None:
        places = {str(at): at for at in range(len(self.hands))}
        match what.split():
            case [card] if card in DECK:
                self._pick(card)
            case ["fill", at] if at in places:
                self.filling = places[at]
            case ["remove", at] if at in places:
                del self.hands[places[at]]
                self.hands += [] if self.hands[1:] else [[]]
                self._fill_first_gap()
            case ["size", size] if size in _SIZES:
                self.size = _SIZES[size]
                self.hands = [hand[: self.size] for hand in self.hands]
                self._fill_first_gap()
            case ["add"] if self.has_room:
                self.hands.append([])
                self._fill_first_gap()
            case ["clear"]:
                self.hands, self.filling = [[], []], 0

    def judged(self) -> tuple[list[Held], Verdict | None]:
        """A last hand that is still empty does not hold the verdict up."""
        begun = list(self.hands)
        while begun[2:] and not begun[-1]:
            begun.pop()
        is_whole = all(len(hand) == self.size for hand in begun)
        verdict = judge_hands([" ".join(hand) for hand in begun]) if is_whole else None
        names, winners = (dict(enumerate(verdict.names)), verdict.winners) if verdict else ({}, [])
        held = [
            Held(
                [*map(DECK.get, hand), *[None] * (self.size - len(hand))],
                names.get(at, ""),
                at in winners,
            )
            for at, hand in enumerate(self.hands)
        ]
        return held, verdict

    def _pick(self, card: str) -> None:
        holder = next((at for at, hand in enumerate(self.hands) if card in hand), None)
        if holder is not None:
            self.hands[holder].remove(card)
            self.filling = holder
            return
        if len(self.hands[self.filling]) < self.size:
            self.hands[self.filling].append(card)
        if len(self.hands[self.filling]) == self.size:
            self._fill_first_gap()

    def _fill_first_gap(self) -> None:
        self.filling = next((at for at, hand in enumerate(self.hands) if len(hand) < self.size), 0)
