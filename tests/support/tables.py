"""Tiny ledgers, written as they would be said."""

from random import Random

from hypothesis import strategies

from napalm_ledger.engine import entries as e
from napalm_ledger.engine.play import EMPTY_TABLE, apply, replay, table_after
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.engine.rules import HouseRules

FOUR = "Ana Ben Cy Di"
EVERYONE = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]
DEAL, NOBODY, SPOILED, CLOSE = e.Deal(), e.Round(), e.EndHand(), e.Close()
REFUND = e.EndGame(e.PotFate.REFUND)


def seated(names=FOUR, **rules):
    """They sit in this order, and the last is to deal."""
    names = names.split() if isinstance(names, str) else names
    return [*map(e.Join, names), e.StartGame(names[-1], HouseRules(**rules))]


def yes(names, won="", challenged=""):
    return e.Round(tuple(names.split()), tuple(challenged.split()), tuple(won.split()))


def table_of(*entries):
    return table_after(replay(entries))


def random_entries(dice, count):
    """Entries of every kind that is played, keeping those that the table accepts."""
    table, entries = EMPTY_TABLE, []
    while len(entries) < count:
        entry = _any_entry(dice, table)
        try:
            table = apply(table, entry).after
        except Refusal:
            continue
        entries.append(entry)
    return entries


def finished(entries):
    return [*entries, *([REFUND] if table_of(*entries).game else []), CLOSE]


nights = strategies.builds(
    lambda seed, count: random_entries(Random(seed), count),
    strategies.integers(0, 10**6),
    strategies.integers(5, 120),
)


def _any_entry(dice, table):
    one, other, third = dice.sample(EVERYONE, 3)
    if table.hand and dice.random() < 0.8:
        players = table.hand.players
        said = dice.sample(players, dice.choice([0, 1, 1, 2, 2, len(players)]))
        won = dice.sample(said, dice.randint(1, len(said))) if len(said) > 1 else []
        if said[1:] and players[-1] in said and dice.random() < 0.5:
            said.remove(players[-1])
            return e.Round((players[-1],), tuple(said), tuple(won))
        return e.Round(tuple(said), (), tuple(won))
    if table.game and dice.random() < 0.6:
        return e.Deal(dice.choice([None, None, one]))
    flags = [dice.random() < 0.5 for _ in range(3)]
    rules = HouseRules(dice.randint(1, 3), dice.randint(1, 4), dice.choice([None, 7]), *flags)
    return dice.choice(
        [
            e.Join(one),
            e.Join(one, other),
            e.Leave(one),
            e.Move(one, other),
            e.BuyIn(one, 50, dice.choice([None, other]), dice.choice([None, third])),
            e.Transfer(one, other, dice.randint(1, 9), dice.choice(["", "a bet"])),
            e.StartGame(one, rules),
            e.StartGame(one, rules, {other: e.Carried(3, 1)}),
            e.ChangeRules({"ante": rules.ante, "cap": rules.cap}),
            e.EndHand(),
            e.EndGame(dice.choice(list(e.PotFate))),
        ]
    )
