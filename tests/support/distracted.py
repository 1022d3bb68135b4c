"""Seeded nights, and the same nights as a distracted host would record them."""

from itertools import groupby

from napalm_ledger.books import demo
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.play import apply_entry, replay, table_after
from napalm_ledger.engine.rules import HouseRules

from .tables import table_of

NAMES = list(demo.YES_THRESHOLDS)[:6]


def full_night(rng, games=3):
    """A closed night under random house rules, with people coming and going."""
    entries = [*map(e.Join, NAMES), *(e.BuyIn(name, 100) for name in NAMES)]
    table = table_of(*entries)
    while len(table.finished) < games:
        entries.append(_next_entry(rng, table))
        table = apply_entry(table, entries[-1]).after
    return [*entries, e.Close()]


def _next_entry(rng, table):
    absent = [name for name in table.ring if name not in table.seated]
    chance = rng.random()
    if chance < 0.03:
        return e.Join(absent[0]) if absent else e.Leave(rng.choice(table.seated))
    if not table.game:
        rules = HouseRules(
            ante=rng.choice([1, 2]),
            tokens_to_win=rng.randint(2, 5),
            cap=rng.choice([None, 10]),
            last_yes_token=rng.random() < 0.7,
            catch_up=rng.random() < 0.5,
        )
        return e.StartGame(table.next_dealer, rules)
    if chance < 0.04:
        return e.EndGame(e.PotFate.WINNERS, (rng.choice(table.seated),))
    return demo.next_round(rng, table) if table.hand else e.Deal()


def with_play_missed(rng, entries):
    """Miss random stretches of deals and rounds, match the table after each, and count at last."""
    *steps, closing = replay(entries)
    is_watching = True

    def is_missed(step):
        nonlocal is_watching
        if rng.random() < 0.15:
            is_watching = not is_watching
        return not is_watching and isinstance(step.entry, e.Deal | e.Round)

    recorded = []
    for missed, stretch in groupby(steps, is_missed):
        stretch_steps = list(stretch)
        if missed:
            recorded.append(_what_the_table_shows(stretch_steps))
        else:
            recorded += [step.entry for step in stretch_steps]
    stacks = {name: closing.before.stack(name) for name in NAMES}
    return [*recorded, e.Count(stacks, difference_to=(rng.choice(NAMES),)), closing.entry]


def _what_the_table_shows(missed_steps):
    table = table_after(missed_steps)
    return e.SkipAhead(
        deals=sum(isinstance(step.entry, e.Deal) for step in missed_steps),
        stage=table.hand.stage.number if table.hand else None,
        tokens=dict(table.latest_game.tokens),
    )
