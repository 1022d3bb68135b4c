"""What the next night is likely to be: last time's players, stakes and rules."""

from dataclasses import dataclass, field

from napalm_ledger.engine.entries import BuyIn, StartGame
from napalm_ledger.engine.rules import MOST_SEATS, HouseRules

from .book import Book, last_played_book
from .carried_pots import CarriedPot, pot_on_offer, pots_given_up_in


@dataclass(frozen=True)
class Stakes:
    """All that decides what a night may cost."""

    currency: str = "USD"
    chip_value: int = 0
    buy_in: int = 0  # In chips. Zero is no buy-in.
    rules: HouseRules = field(default_factory=HouseRules)


@dataclass(frozen=True)
class UsualSetUp:
    """What set-up offers. The defaults are those of a group's first night."""

    stakes: Stakes = field(default_factory=Stakes)
    players: tuple[str, ...] = ()  # Clockwise.
    dealer: str | None = None
    bank: str | None = None  # Who took the cash for buy-ins.
    round_to: int = 0
    carried_pot: CarriedPot | None = None
    given_up_pot: CarriedPot | None = None  # Last time's, so that giving it up can be taken back.
    resumes_pot: bool = False
    is_first_night: bool = True


def usual_setup() -> UsualSetUp:
    """Work out what to offer, from the latest night that was played."""
    last = last_played_book()
    carried_pot = pot_on_offer()
    if last is None:
        return UsualSetUp(carried_pot=carried_pot)

    game = last.table.latest_game
    resumes_pot = False
    # An older pot is on offer too, but is never resumed by default.
    if carried_pot and carried_pot.night == last.night:
        game = carried_pot.finished.game
        resumes_pot = True

    buy_in = _opening_buy_in(last)
    players = _regulars(last) if game else ()
    return UsualSetUp(
        stakes=Stakes(
            currency=last.night.currency,
            chip_value=last.night.chip_value,
            buy_in=buy_in.chips if buy_in else 0,
            rules=game.rules if game else HouseRules(),
        ),
        players=players,
        dealer=last.table._replace(seated=players).next_dealer,
        bank=buy_in.paid_to if buy_in else None,
        round_to=last.night.round_to,
        carried_pot=carried_pot,
        given_up_pot=next(reversed(pots_given_up_in(last)), None),
        resumes_pot=resumes_pot,
        is_first_night=False,
    )


def _opening_buy_in(book: Book) -> BuyIn | None:
    """Find the first buy-in, if it came before the first game."""
    for entry in book.entries:
        if isinstance(entry, StartGame):
            return None
        if isinstance(entry, BuyIn):
            return entry
    return None


def _regulars(book: Book) -> tuple[str, ...]:
    """List a night's players in their seats' order, those who went home early among them.

    If they are more than a table holds, those who stayed latest keep their seats.
    """
    last_seated_index = {}
    for index, step in enumerate(book.steps):
        for name in step.after.seated:
            last_seated_index[name] = index
    players = [name for name in book.table.ring if not book.players[name].archived]
    latest_first = sorted(players, key=lambda name: last_seated_index[name], reverse=True)
    staying = latest_first[:MOST_SEATS]
    return tuple(name for name in players if name in staying)
