"""Made-up nights, played through the real engine by players with different nerves."""

from collections.abc import Iterator
from datetime import UTC, date, datetime, time, timedelta
from random import Random
from uuid import UUID

from napalm_ledger.engine import entries as e
from napalm_ledger.engine.play import EMPTY_TABLE, apply_entry, replay, table_after
from napalm_ledger.engine.rules import HouseRules
from napalm_ledger.engine.settle import fewest_payments
from napalm_ledger.engine.table import Table

from .actions import importing
from .journal.book import Line
from .models import Change, Night, Payment, Player, Season
from .portable_ledger import PortableChange, PortableLedger, PortableNight, PortableOwing

# How good, from 0 to 1, a player's cards must be before they say yes.
NERVE = {
    "Ana": 0.80,
    "Ben": 0.73,
    "Chloé": 0.82,
    "Dev": 0.77,
    "Eli": 0.85,
    "Fay": 0.79,
    "Gus": 0.75,
    "Hana": 0.81,
}
FACES = {"Ben": "🎩", "Fay": "🌵", "Hana": "🐳"}
CAPTIONS = ["Nobody believed that yes", "The one we are still arguing about", "Same cards, twice"]
RULES = HouseRules(tokens_to_win=4)
GAMES_A_NIGHT = 6
UNPAID_NIGHTS = 2


def fill(nights: int, today: date) -> None:
    importing.import_ledger(made_up_ledger(nights, today))


def made_up_ledger(nights: int, today: date, *, with_open_table: bool = True) -> PortableLedger:
    """A night a week up to today. The same arguments always give the same play."""
    dice = Random(1)
    records = []
    for weeks_ago in range(nights, 0, -1):
        record = _night(dice, today - timedelta(weeks=weeks_ago), list(play(dice, GAMES_A_NIGHT)))
        if weeks_ago > UNPAID_NIGHTS:
            record.owings = list(_paid_plan(dice, record))
        records.append(record)
    if with_open_table:
        entries = list(play(dice, 1))
        last_deal = max(at for at, entry in enumerate(entries) if isinstance(entry, e.Deal))
        records.append(_night(dice, today, entries[: last_deal + 1]))
    players = [Player(name=n, colour=at, emoji=FACES.get(n, "")) for at, n in enumerate(NERVE)]
    league = Season(
        name="The long league", first=today - timedelta(weeks=30), last=today - timedelta(weeks=17)
    )
    latest = Season(
        name="The house cup", first=today - timedelta(weeks=16), last=today + timedelta(weeks=4)
    )
    return (
        PortableLedger(records, players, seasons=[league, latest])
        if nights
        else PortableLedger(records)
    )


def play(dice: Random, games: int) -> Iterator[e.Entry]:
    table = EMPTY_TABLE
    company = dice.sample(list(NERVE), dice.choice([5, 6, 6, 7]))
    while not table.closed:
        entry: e.Entry
        if len(table.seated) < len(company):
            entry = e.Join(company[len(table.seated)])
        elif table.hand:
            entry = next_round(dice, table)
        elif table.game:
            entry = e.Deal()
        elif len(table.finished) < games:
            entry = e.StartGame(table.next_dealer or company[0], RULES)
        else:
            entry = e.Close()
        table = apply_entry(table, entry).after
        yield entry


def next_round(dice: Random, table: Table) -> e.Round:
    # Rounding the cards' strength gives the odd tie.
    cards = {name: round(dice.random(), 2) for name in (table.hand.players if table.hand else ())}
    *others, last = cards
    yes = tuple(name for name in cards if cards[name] > NERVE[name])
    challengers: tuple[str, ...] = ()
    if not yes and cards[last] > 0.5:
        yes = (last,)
    if yes == (last,):
        challengers = tuple(name for name in others if cards[name] > NERVE[name] - 0.06)
    if len(yes + challengers) < 2:
        return e.Round(yes)
    best = max(cards[name] for name in yes + challengers)
    return e.Round(yes, challengers, tuple(n for n in yes + challengers if cards[n] == best))


def _night(dice: Random, day: date, entries: list[e.Entry]) -> PortableNight:
    night = Night(uuid=_uuid(dice), date=day, currency="USD", chip_value=5, note="A made-up night.")
    deals = [number for number, entry in enumerate(entries, 1) if isinstance(entry, e.Deal)]
    night.stars = {str(deals[len(deals) // 3]): CAPTIONS[day.toordinal() % len(CAPTIONS)]}
    began = datetime.combine(day, time(19, 30), UTC)
    set_up = next(at for at, entry in enumerate(entries, 1) if isinstance(entry, e.StartGame))
    changes = [PortableChange(Change.Kind.SETUP, began, list(range(1, set_up + 1)), [])]
    changes += [
        PortableChange(Change.Kind.PLAY, began + timedelta(seconds=80 * number), [number], [])
        for number in range(set_up + 1, len(entries) + 1)
    ]
    return PortableNight(
        night, [Line(n, entry, True) for n, entry in enumerate(entries, 1)], changes
    )


def _paid_plan(dice: Random, record: PortableNight) -> Iterator[PortableOwing]:
    night, closed_at = record.night, record.changes[-1].at
    for line in fewest_payments(table_after(replay(record.entries)).owed(night.chip_value)):
        debt = PortableOwing(_uuid(dice), *line, night.currency)
        yield debt
        yield debt._replace(
            uuid=_uuid(dice), kind=Payment.Kind.PAID, debt=debt.uuid, made_at=closed_at
        )


def _uuid(dice: Random) -> UUID:
    return UUID(int=dice.getrandbits(128), version=4)
