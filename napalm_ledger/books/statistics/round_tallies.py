"""Tallying a night's recorded rounds: who was in each, in what situation, and what they did."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from napalm_ledger.engine.entries import Round
from napalm_ledger.engine.rules import STAGES
from napalm_ledger.engine.settle import balances_of
from napalm_ledger.engine.story import snatched_from
from napalm_ledger.engine.table import Game, Hand, Step

from . import tallies as t

FIRST_LATE_HAND = 6

# Looked up as tallies[stage number][column][player's name].
TalliesByStage = dict[int, defaultdict[str, Counter[str]]]
# A measure, and the players for whom one round is a try at it, and a hit.
_Attempt = tuple[t.Measure, Sequence[str], Sequence[str]]


def tally_rounds(steps: Iterable[Step]) -> TalliesByStage:
    tallies: TalliesByStage = {stage.number: defaultdict(Counter) for stage in STAGES}
    for step in steps:
        game = step.before.game
        hand = step.before.hand
        entry = step.entry
        if not (game and hand and isinstance(entry, Round)):
            continue
        columns = tallies[hand.stage.number]
        for measure, tried, hit in _attempts(entry, game, hand):
            for name in tried:
                columns[measure.tries_column][name] += 1
                if name in hit:
                    columns[measure.hits_column][name] += 1
        if step.token:
            columns["tokens"][step.token] += 1
            if snatched_from(step):
                columns["snatches"][step.token] += 1
        if step.side_payments:
            columns["side_payment_chips"].update(balances_of(step.side_payments))
    return tallies


def _attempts(entry: Round, game: Game, hand: Hand) -> Iterator[_Attempt]:
    """Yield each measure that a round counts toward, who had a try at it, and who would hit."""
    yeses = entry.yes + entry.challengers
    yield t.YES, hand.players, yeses

    # Challengers had said no by the time that the last player spoke.
    if all(name == hand.last_to_declare for name in entry.yes):
        yield t.YES_SPEAKING_LAST, [hand.last_to_declare], yeses
    if game.hands >= FIRST_LATE_HAND:
        yield t.YES_LATE_IN_GAME, hand.players, yeses
    if needing_one := [name for name in hand.players if game.is_one_from_the_pot(name)]:
        yield t.YES_NEEDING_ONE, needing_one, yeses
        with_such_a_rival = [name for name in hand.players if needing_one != [name]]
        yield t.YES_RIVAL_NEEDING_ONE, with_such_a_rival, yeses

    if entry.winners:
        yield t.SHOWDOWNS_WON, yeses, entry.winners
        yield t.CHALLENGES_WON, entry.challengers, entry.winners
        if hand.stage.is_low:
            yield t.LOW_SHOWDOWNS_WON, yeses, entry.winners
