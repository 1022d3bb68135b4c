"""Pots that were carried. Each stays on offer until a game resumes it or the host gives it up."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import Q

from napalm_ledger.engine.entries import PotFate
from napalm_ledger.engine.table import FinishedGame

from ..models import JournalLine, Night
from .book import Book, load_book_if_readable


class CarriedPot(NamedTuple):
    night: Night
    finished: FinishedGame

    @property
    def game_number(self) -> int:
        return self.finished.game.number

    @property
    def is_given_up(self) -> bool:
        return self.game_number in self.night.pots_given_up


def pot_on_offer() -> CarriedPot | None:
    return next(pots_not_resumed(), None)


def pots_not_resumed() -> Iterator[CarriedPot]:
    """Find the carried pots that are neither resumed nor given up, the latest first.

    It walks back through all nights. Each resumed game uses up the latest carried pot before it.
    """
    lines = JournalLine.objects.filter(in_force=True, night__binned=False)
    carries = Q(type="end_game", entry__pot=PotFate.CARRY.value)
    resumes = Q(type="start_game", entry__has_key="carried")
    latest_first = lines.filter(carries | resumes).order_by("-night__date", "-night", "-position")

    unmatched_resumes = 0
    carries_seen: Counter[Night] = Counter()
    for line in latest_first.select_related("night"):
        if line.type == "start_game":
            unmatched_resumes += 1
            continue
        night = line.night
        carries_seen[night] += 1
        if unmatched_resumes and not night.pots_given_up:
            unmatched_resumes -= 1  # Most end here, without a replay.
            continue
        pot = _usable_pot(night, from_the_end=carries_seen[night])
        if pot is None:
            continue
        if unmatched_resumes:
            unmatched_resumes -= 1
        else:
            yield pot


def pots_carried_from(book: Book) -> list[CarriedPot]:
    carried_games = [game for game in book.table.finished if game.fate is PotFate.CARRY]
    return [CarriedPot(book.night, game) for game in carried_games]


def pots_given_up_in(book: Book) -> list[CarriedPot]:
    return [pot for pot in pots_carried_from(book) if pot.is_given_up]


def _usable_pot(night: Night, from_the_end: int) -> CarriedPot | None:
    """Return one of a night's carried pots, unless it is empty, given up or unreadable."""
    book = load_book_if_readable(night)
    if book is None:
        return None
    pot = pots_carried_from(book)[-from_the_end]
    if pot.is_given_up or not pot.finished.carried:
        return None
    return pot
