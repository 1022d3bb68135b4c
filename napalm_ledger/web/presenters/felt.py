"""The table as it is drawn: who sits where, and what each seat shows."""

from typing import NamedTuple

from napalm_ledger.engine.rules import STAGES
from napalm_ledger.engine.table import Step, Table

# Clockwise from the host's side of the screen, by the number of players seated.
_PLACES = {
    0: "",
    1: "near",
    2: "near far",
    3: "near far-left far-right",
    4: "near left far right",
    5: "near left far-left far-right right",
    6: "near-left left far-left far-right right near-right",
    7: "near corner-left left far-left far-right right corner-right",
}


class Seat(NamedTuple):
    name: str
    place: str
    net: int
    change: int  # What the latest entry did to the net.
    tokens: int
    stack: int | None  # None in a night without buy-ins.
    is_short: bool
    is_dealer: bool
    speaks_first: bool
    is_one_from_the_pot: bool
    is_in: bool  # In the round that is being played, or will be next.

    @property
    def has_long_name(self) -> bool:
        return len(self.name) > 12

    @property
    def moved(self) -> int:
        return abs(self.change)


def middle(table: Table) -> dict[str, object]:
    """What templates/table/felt.html needs, beside the seats."""
    return {
        "game": table.game,
        "stages": STAGES,
        "stage": table.hand.stage if table.hand else None,
        "target": table.game.rules.tokens_to_win if table.game else None,
    }


def seats(table: Table, latest: Step | None = None, *, as_dealt: Table | None = None) -> list[Seat]:
    """`as_dealt` is the table to take the dealer and the order from, if not this one."""
    game, order, dealing = table.game, speaking_order(as_dealt or table), dealer(as_dealt or table)
    has_paid = latest and (latest.side_payments or latest.payouts)
    earlier_nets = latest.before.nets if latest and has_paid else table.nets
    return [
        Seat(
            name=name,
            place=place,
            net=table.nets[name],
            change=table.nets[name] - earlier_nets[name],
            tokens=table.tokens(name),
            stack=table.stack(name) if table.bought else None,
            is_short=table.is_short(name),
            is_dealer=name == dealing,
            speaks_first=order[:1] == (name,),
            is_one_from_the_pot=bool(game and game.is_one_from_the_pot(name)),
            is_in=name in order,
        )
        for name, place in zip(table.seated, _PLACES[len(table.seated)].split(), strict=True)
    ]


def dealer(table: Table) -> str | None:
    """Who dealt this hand or, between hands, who is about to deal."""
    if table.game and table.hand:
        return table.game.dealer
    return None if table.closed else table.next_dealer


def speaking_order(table: Table) -> tuple[str, ...]:
    if table.hand:
        return table.hand.players
    dealing = dealer(table)
    return table.clockwise_from(dealing) if table.game and dealing else ()


def round_names(table: Table) -> tuple[str, str]:
    """The round that marks made now belong to, and the same once the main button is pressed."""
    if not table.game:
        return "", ""
    played = table.game.hands * len(STAGES)
    if table.hand:
        played -= len(STAGES) - table.hand.rounds
    following = played + 1 if table.hand else played
    return f"{table.game.number}-{played}", f"{table.game.number}-{following}"
