"""Made-up nights, played through the real engine by bold and cautious players."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from random import Random
from uuid import UUID

from napalm_ledger.engine import entries as e
from napalm_ledger.engine.play import EMPTY_TABLE, apply_entry, replay, table_after
from napalm_ledger.engine.rules import HouseRules
from napalm_ledger.engine.settle import fewest_payments
from napalm_ledger.engine.story import split_into_hands
from napalm_ledger.engine.table import Table

from .actions import importing
from .journal.book import Line
from .models import Change, Night, Payment, Player, Season
from .portable_ledger import PortableChange, PortableLedger, PortableNight, PortableOwing

# How good, from 0 to 1, a player's cards must be before they say yes.
YES_THRESHOLDS = {
    "Ana": 0.80,
    "Ben": 0.73,
    "Chloé": 0.82,
    "Dev": 0.77,
    "Eli": 0.85,
    "Fay": 0.79,
    "Gus": 0.75,
    "Hana": 0.81,
}
# They say yes on less when they can challenge, or are the last to declare and nobody else has.
CHALLENGE_MARGIN = 0.06
LONE_LAST_YES_THRESHOLD = 0.5
FACES = {"Ben": "🎩", "Fay": "🌵", "Hana": "🐳"}
CAPTIONS = ["Nobody believed that yes", "The one we are still arguing about", "Same cards, twice"]
RULES = HouseRules(tokens_to_win=4)
GAMES_A_NIGHT = 6
MISSED_HANDS = 2  # In the latest closed night.
BUY_IN_STEP = 100  # Chips.
UNPAID_NIGHTS = 2  # The latest ones.
START_TIME = time(19, 30)
TIME_PER_ENTRY = timedelta(seconds=80)


def fill_database(nights: int, today: date) -> None:
    """Store a made-up ledger in the database."""
    importing.import_ledger(made_up_ledger(nights, today))


def made_up_ledger(nights: int, today: date, *, with_open_table: bool = True) -> PortableLedger:
    """Make up a night a week up to today. The same arguments always give the same play."""
    rng = Random(1)
    made_up = []
    for weeks_ago in range(nights, 0, -1):
        entries = list(play_night(rng, GAMES_A_NIGHT))
        if weeks_ago == 1:
            entries = _with_play_missed(entries)
        night = _portable_night(rng, today - timedelta(weeks=weeks_ago), entries)
        if weeks_ago > UNPAID_NIGHTS:
            night.owings = list(_paid_debts(rng, night))
        made_up.append(night)
    if with_open_table:
        entries = list(play_night(rng, games=1))
        last_deal = _line_numbers_of(e.Deal, entries)[-1]
        made_up.append(_portable_night(rng, today, entries[:last_deal]))
    if not nights:
        return PortableLedger(made_up)
    return PortableLedger(made_up, _players(), seasons=_seasons(today))


def play_night(rng: Random, games: int) -> Iterator[e.Entry]:
    """Yield the entries of a whole night of so many games, from the first join to the close."""
    table = EMPTY_TABLE
    seats = rng.choice([5, 6, 6, 7])
    names = rng.sample(list(YES_THRESHOLDS), seats)
    while not table.closed:
        entry: e.Entry
        if len(table.seated) < len(names):
            entry = e.Join(names[len(table.seated)])
        elif table.hand:
            entry = next_round(rng, table)
        elif table.game:
            entry = e.Deal()
        elif len(table.finished) < games:
            entry = e.StartGame(table.next_dealer or names[0], RULES)
        else:
            entry = e.Close()
        table = apply_entry(table, entry).after
        yield entry


def next_round(rng: Random, table: Table) -> e.Round:
    """Give each player in the hand cards of a random strength, and play a round with them."""
    players = table.hand.players if table.hand else ()
    *others, last_to_declare = players
    # Rounding gives the odd tie.
    strengths = {name: round(rng.random(), 2) for name in players}

    yes = tuple(name for name in players if strengths[name] > YES_THRESHOLDS[name])
    if not yes and strengths[last_to_declare] > LONE_LAST_YES_THRESHOLD:
        yes = (last_to_declare,)
    challengers: tuple[str, ...] = ()
    if yes == (last_to_declare,):
        challengers = tuple(
            name for name in others if strengths[name] > YES_THRESHOLDS[name] - CHALLENGE_MARGIN
        )

    in_showdown = yes + challengers
    if len(in_showdown) < 2:
        return e.Round(yes)
    best = max(strengths[name] for name in in_showdown)
    winners = tuple(name for name in in_showdown if strengths[name] == best)
    return e.Round(yes, challengers, winners)


def _with_play_missed(entries: list[e.Entry]) -> list[e.Entry]:
    """Record a night as a host would who missed the start of its longest game.

    Everyone buys in for enough to last the night, and the chips are counted at its end.
    """
    steps = replay(entries)
    hands = split_into_hands(steps)
    last_of_longest_game = max(hands, key=lambda hand: hand.number)
    game_hands = [hand for hand in hands if hand.game == last_of_longest_game.game]
    missed = game_hands[:-1][:MISSED_HANDS]  # Never the hand that wins the pot.
    seen = steps[missed[-1].span.stop - 1].after
    tokens = {name: seen.tokens(name) for name in seen.ring if seen.tokens(name)}
    skip = e.SkipAhead(deals=len(missed), tokens=tokens)

    deepest_loss = -min(min(step.after.nets.values()) for step in steps)
    bought = (deepest_loss // BUY_IN_STEP + 1) * BUY_IN_STEP
    final = table_after(steps)
    stacks = {name: bought + net for name, net in final.nets.items()}
    joins = len(final.ring)
    return [
        *entries[:joins],
        *(e.BuyIn(name, bought) for name in final.ring),
        *entries[joins : missed[0].span.start],
        skip,
        *entries[missed[-1].span.stop : -1],
        e.Count(stacks, difference_to=final.ring),
        e.Close(),
    ]


def _players() -> list[Player]:
    return [
        Player(name=name, colour=colour, emoji=FACES.get(name, ""))
        for colour, name in enumerate(YES_THRESHOLDS)
    ]


def _seasons(today: date) -> list[Season]:
    """Return a season that is over, and one that is under way."""
    week = timedelta(weeks=1)
    return [
        Season(name="The long league", first=today - 30 * week, last=today - 17 * week),
        Season(name="The house cup", first=today - 16 * week, last=today + 4 * week),
    ]


def _portable_night(rng: Random, day: date, entries: list[e.Entry]) -> PortableNight:
    """Make a night of these entries, with a starred hand and a time for each change."""
    night = Night(
        uuid=_random_uuid(rng), date=day, currency="USD", chip_value=5, note="A made-up night."
    )
    deals = _line_numbers_of(e.Deal, entries)
    starred_deal = deals[len(deals) // 3]
    night.stars = {str(starred_deal): CAPTIONS[day.toordinal() % len(CAPTIONS)]}
    lines = [Line(number, entry, in_force=True) for number, entry in enumerate(entries, 1)]
    return PortableNight(night, lines, _changes(day, entries))


def _changes(day: date, entries: list[e.Entry]) -> list[PortableChange]:
    """Return one change for the set-up, up to the first game's start, and one for each entry."""
    started_at = datetime.combine(day, START_TIME, UTC)
    last_set_up_line = _line_numbers_of(e.StartGame, entries)[0]
    set_up_lines = list(range(1, last_set_up_line + 1))
    changes = [PortableChange(Change.Kind.SETUP, started_at, added=set_up_lines, voided=[])]
    for number in range(last_set_up_line + 1, len(entries) + 1):
        played_at = started_at + number * TIME_PER_ENTRY
        changes.append(PortableChange(Change.Kind.PLAY, played_at, added=[number], voided=[]))
    return changes


def _paid_debts(rng: Random, portable: PortableNight) -> Iterator[PortableOwing]:
    """Yield each debt of the night's plan, and then the payment that cleared it."""
    night = portable.night
    closed_at = portable.changes[-1].at
    table = table_after(replay(portable.entries))
    for planned in fewest_payments(table.owed(night.chip_value)):
        debt = PortableOwing(
            _random_uuid(rng), planned.payer, planned.payee, planned.amount, night.currency
        )
        yield debt
        yield debt._replace(
            uuid=_random_uuid(rng), kind=Payment.Kind.PAID, debt=debt.uuid, made_at=closed_at
        )


def _line_numbers_of(entry_type: type[e.Entry], entries: list[e.Entry]) -> list[int]:
    return [number for number, entry in enumerate(entries, 1) if isinstance(entry, entry_type)]


def _random_uuid(rng: Random) -> UUID:
    return UUID(int=rng.getrandbits(128), version=4)
