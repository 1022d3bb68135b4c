"""What a guest's phone shows of a night."""

from typing import NamedTuple

from napalm_ledger.books.journal.book import Book, current_poll_fingerprint, fingerprint
from napalm_ledger.books.models import Player

from ..guests import Guest
from .guest_money import guest_money, money_fingerprint
from .news import latest_news
from .night import NightStory

RECENT_LOG_LENGTH = 15
NOBODY = "nobody"  # The choice of a guest who is not one of the players.


class PlayerRow(NamedTuple):
    player: Player
    net: int
    tokens: int
    stack: int | None  # None in a night without buy-ins.
    is_seated: bool
    is_dealer: bool
    is_one_from_the_pot: bool


def page_fingerprint(guest: Guest) -> str:
    """Return a fingerprint that changes whenever what the guest sees does."""
    night = guest.night
    if not night:
        return "none"
    return fingerprint(
        current_poll_fingerprint(night), money_fingerprint(guest), guest.sees_history
    )


def page_context(
    guest: Guest, *, shown_fingerprint: str, chosen_id: str, whole_log: bool
) -> dict[str, object]:
    """Return the page's context. `chosen_id` is the player whom the guest says they are.

    Take the fingerprint before calling this. A change in between is then fetched by the next poll.
    """
    book = guest.book()
    choices = _players_to_choose_from(guest, book)
    me = next((player for player in choices if str(player.uuid) == chosen_id), None)
    context: dict[str, object] = {
        "guest": guest,
        "stamp": shown_fingerprint,
        "me": me,
        "choices": choices,
        "has_chosen": me is not None or chosen_id == NOBODY,
        "whole_log": whole_log,
        "money": guest_money(guest, book, me),
    }
    if book:
        context |= _play_context(book, guest, me, whole_log)
    return context


def _players_to_choose_from(guest: Guest, book: Book | None) -> list[Player]:
    """List the night's players and, for the group's link, the other regulars too."""
    players = [book.players[name] for name in book.table.money_won(0)] if book else []
    if guest.route == "group":
        regulars = Player.objects.filter(archived=False)
        players += [regular for regular in regulars if regular not in players]
    return players


def _play_context(
    book: Book, guest: Guest, me: Player | None, whole_log: bool
) -> dict[str, object]:
    table = book.table
    my_name = me.name if me else None
    # The guest comes first, and those who are away come last.
    names = sorted(table.ring, key=lambda name: (name != my_name, name not in table.seated))
    latest_paying_step = next((step for step in reversed(book.steps) if step.side_payments), None)
    logged_steps = book.steps if whole_log else book.steps[-RECENT_LOG_LENGTH:]
    return {
        "book": book,
        "table": table,
        "told": NightStory(book, with_history=guest.sees_history),
        "standings": [_player_row(book, name) for name in names],
        "news": latest_news(book),
        "side_payments": latest_paying_step.side_payments if latest_paying_step else (),
        "log": [book.narrate(step) for step in reversed(logged_steps)],
        "has_more_log": len(logged_steps) < len(book.steps),
    }


def _player_row(book: Book, name: str) -> PlayerRow:
    table = book.table
    dealer = table.game.dealer if table.game and table.hand else table.next_dealer
    return PlayerRow(
        player=book.players[name],
        net=table.nets[name],
        tokens=table.tokens(name),
        stack=table.stack(name) if table.bought else None,
        is_seated=name in table.seated,
        is_dealer=name == dealer,
        is_one_from_the_pot=table.game is not None and table.game.is_one_from_the_pot(name),
    )
