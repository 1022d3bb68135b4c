"""Mistakes that touch several entries, each mended as one edit."""

from collections.abc import Sequence
from contextlib import suppress

from napalm_ledger.engine import codec, counting
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.play import replay
from napalm_ledger.engine.refusal import Refusal, RefusedEntry
from napalm_ledger.engine.rules import STAGES

from .book import Book
from .corrections import hand_around, is_play
from .writing import Edit


def without_hand(book: Book, at: int) -> Edit:
    """Whatever else happened during a hand outlives the hand."""
    hand = hand_around(book, at) or range(at, at + 1)
    return Edit(
        hand.start, hand.stop, [book.entries[n] for n in hand if not is_play(book.entries[n])]
    )


def without_round(book: Book, at: int) -> Edit:
    """Later rounds move up a stage. If play went on to another hand, this one ends early."""
    hand = hand_around(book, at) or range(at, at + 1)
    rest = book.entries[at + 1 : hand.stop]
    plain, ended = Edit(at, hand.stop, rest), Edit(at, hand.stop, [*rest, e.EndHand()])
    return ended if not _fits(book, plain) and _fits(book, ended) else plain


def with_round(book: Book, at: int, skipped: e.Round) -> Edit:
    """Later rounds move down a stage, pushing out what only filled the hand up."""
    hand = hand_around(book, at)
    if not hand:
        return Edit(at, at, [skipped])
    entries = [skipped, *book.entries[at : hand.stop]]
    rounds = 1 + sum(isinstance(book.entries[n], e.Round) for n in hand)
    if rounds > len(STAGES) and entries[-1] != e.Round():
        raise Refusal("That hand has three rounds already. Remove the one that is wrong first.")
    if rounds > len(STAGES) or (rounds == len(STAGES) and entries[-1] == e.EndHand()):
        entries.pop()
    return Edit(at, hand.stop, entries)


def find_return(book: Book, at: int) -> int | None:
    """Where the player who leaves at this step sits down again."""
    leave = book.entries[at]
    returns = (
        n
        for n, entry in enumerate(book.entries[at:], at)
        if isinstance(leave, e.Leave) and isinstance(entry, e.Join) and entry.player == leave.player
    )
    return next(returns, None)


def without_sitting_out(book: Book, at: int, back: int) -> Edit:
    return Edit(at, back + 1, book.entries[at + 1 : back])


def with_player_replaced(book: Book, wrong: str, right: str) -> Edit:
    if right in codec.players_in(book.entries):
        raise Refusal(f"{right} is part of this night already.")
    renamed = [
        codec.rename_players(entry, lambda n: right if n == wrong else n) for entry in book.entries
    ]
    return Edit.leading_to(book, renamed)


def count_transfers(book: Book, edit: Edit) -> Sequence[e.Entry]:
    """What a chip count moved, which may have been making up for what this edit mends."""
    untouched = [*book.entries[: edit.start], *book.entries[edit.stop :], *edit.entries]
    return [x for x in untouched if counting.is_from_a_count(x) and x in book.entries]


def without_the_count(book: Book, edit: Edit) -> Edit:
    dropped = count_transfers(book, edit)
    return Edit.leading_to(book, [x for x in edit.applied_to(book) if x not in dropped])


def _fits(book: Book, edit: Edit) -> bool:
    with suppress(RefusedEntry):
        return bool(replay(edit.applied_to(book)))
    return False
