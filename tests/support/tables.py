"""Tiny ledgers, written as they would be said."""

from napalm_ledger.engine import entries as e
from napalm_ledger.engine.play import replay, table_after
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


def finished(entries):
    return [*entries, *([REFUND] if table_of(*entries).game else []), CLOSE]
