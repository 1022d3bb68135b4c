"""Pots that were carried. Each stays on offer until a game resumes it or the host gives it up."""

from collections import Counter
from typing import NamedTuple

from django.db.models import Q

from napalm_ledger.engine.entries import PotFate
from napalm_ledger.engine.table import FinishedGame

from ..models import JournalLine, Night
from .book import readable_books


class CarriedPot(NamedTuple):
    night: Night
    finished: FinishedGame

    @property
    def game_number(self) -> int:
        return self.finished.game.number


def pot_on_offer() -> CarriedPot | None:
    """Find the latest carried pot that is neither resumed nor given up.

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
        if not unmatched_resumes:
            return pot
        unmatched_resumes -= 1
    return None


def _usable_pot(night: Night, from_the_end: int) -> CarriedPot | None:
    """Return one of a night's carried pots, unless it is empty, given up or unreadable."""
    book = next(readable_books([night]), None)
    if book is None:
        return None
    carried_games = [game for game in book.table.finished if game.fate is PotFate.CARRY]
    pot = CarriedPot(night, carried_games[-from_the_end])
    if pot.game_number in night.pots_given_up or not pot.finished.carried:
        return None
    return pot
