"""Who wins a showdown, and why. The number of cards picks the stage."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from .names import join_with_and
from .refusal import Refusal
from .rules import STAGES, Stage

RANKS = "23456789TJQKA"
SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_SPOKEN = "two three four five six seven eight nine ten jack queen king ace"
_RANK_NAMES = dict(zip(RANKS, _SPOKEN.split(), strict=True))
_SUIT_LETTERS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", "\N{VARIATION SELECTOR-16}")


class Verdict(NamedTuple):
    stage: Stage
    names: list[str]  # One for each hand.
    winners: list[int]
    why: str


class _Ranked(NamedTuple):
    strength: Any  # Comparable within a stage; the greater wins.
    kind: str
    ranks: list[str]  # Each rank once, in the order that they decide.


def judge_hands(typed: Sequence[str]) -> Verdict:
    hands = _checked([_cards(text) for text in typed])
    stage = next(stage for stage in STAGES if stage.cards == len(hands[0]))
    ranked = [_ranked(cards, stage) for cards in hands]
    best = max(ranked, key=lambda hand: hand.strength)
    winners = [at for at, hand in enumerate(ranked) if hand.strength == best.strength]
    losers = [hand for at, hand in enumerate(ranked) if at not in winners]
    runner_up = max(losers, key=lambda hand: hand.strength, default=best)
    best_name = _name(best, runner_up, stage)
    names = [
        best_name if at in winners else _name(hand, best, stage) for at, hand in enumerate(ranked)
    ]
    if len(winners) > 1:
        tied = join_with_and(str(at + 1) for at in winners)
        why = f"Hands {tied} tie with {best_name}. Suits never break a tie."
    else:
        why = f"{best_name[0].upper()}{best_name[1:]} beats {_name(runner_up, best, stage)}."
    return Verdict(stage, names, winners, why)


def _cards(text: str) -> list[str]:
    cards = []
    for word in text.translate(_SUIT_LETTERS).replace(",", " ").split():
        if not re.fullmatch(r"(?:(?:10|[2-9TJQKA])[shdc])+", word, re.IGNORECASE | re.ASCII):
            raise Refusal(
                f"“{word[:20]}” is not a card. Write a rank (2 to 9, T, J, Q, K, A) "
                "and a suit (s, h, d, c), such as As or Td."
            )
        pairs = re.findall("(.)(.)", word.replace("10", "T"))
        cards += [rank.upper() + suit.lower() for rank, suit in pairs]
    return cards


def _checked(hands: list[list[str]]) -> list[list[str]]:
    if len(hands) < 2:
        raise Refusal("A showdown needs two or more hands.")
    for number, cards in enumerate(hands, 1):
        shown = f"Hand {number} ({' '.join(cards[:8])})"
        if len(cards) not in [stage.cards for stage in STAGES]:
            raise Refusal(f"{shown} must have 2, 5 or 7 cards, not {len(cards)}.")
        if len(cards) != len(hands[0]):
            raise Refusal(
                f"{shown} has {len(cards)} cards and hand 1 has {len(hands[0])}: "
                "hands must be the same size."
            )
    for card, count in Counter(card for cards in hands for card in cards).items():
        if count > 1:
            raise Refusal(f"{card} is there more than once, and the deck has only one.")
    return hands


def _ranked(cards: list[str], stage: Stage) -> _Ranked:
    if stage.number == 1:
        ranks = _deciding_order([card[0] for card in cards])
        paired = len(ranks) == 1
        strength = (paired, [RANKS.index(rank) for rank in ranks])
        return _Ranked(strength, "ONE_PAIR" if paired else "HIGH_CARD", ranks)

    import pokerkit  # Slow to import, and most nights never ask.

    ranking = pokerkit.StandardLowHand if stage.number == 2 else pokerkit.StandardHighHand
    hand = ranking.from_game("".join(cards))
    kind, ranks = hand.entry.label.name, _deciding_order([card.rank.value for card in hand.cards])
    is_wheel = kind.startswith("STRAIGHT") and ranks[:2] == ["A", "5"]
    return _Ranked(hand, kind, ranks[1:] if is_wheel else ranks)


def _deciding_order(ranks: list[str]) -> list[str]:
    return sorted(set(ranks), key=lambda rank: (ranks.count(rank), RANKS.index(rank)), reverse=True)


def _name(hand: _Ranked, rival: _Ranked, stage: Stage) -> str:
    """Name a hand in just enough detail to tell it from its rival."""
    pairs = enumerate(zip(hand.ranks, rival.ranks, strict=False)) if hand.kind == rival.kind else []
    decider = next((at for at, (ours, theirs) in pairs if ours != theirs), 0)
    run = "-".join(hand.ranks[: max(2, decider + 1)]).replace("T", "10")
    top = _RANK_NAMES[hand.ranks[0]]
    first, second = _plural(hand.ranks[0]), _plural(hand.ranks[:2][-1])
    kicker = f" with {_a(_RANK_NAMES[hand.ranks[decider]])} kicker"
    return {
        "HIGH_CARD": f"{run} {'low' if stage.number == 2 else 'high'}",
        "ONE_PAIR": f"a pair of {first}{kicker if decider else ''}",
        "TWO_PAIR": f"two pair, {first} and {second}{kicker if decider > 1 else ''}",
        "THREE_OF_A_KIND": f"three {first}",
        "STRAIGHT": f"{_a(top)}-high straight",
        "FLUSH": f"{_a(top)}-high flush{f' ({run})' if decider else ''}",
        "FULL_HOUSE": f"a full house, {first} over {second}",
        "FOUR_OF_A_KIND": f"four {first}",
        "STRAIGHT_FLUSH": f"{_a(top)}-high straight flush",
    }[hand.kind]


def _plural(rank: str) -> str:
    return _RANK_NAMES[rank] + ("es" if rank == "6" else "s")


def _a(word: str) -> str:
    return f"{'an' if word[0] in 'ae' else 'a'} {word}"
