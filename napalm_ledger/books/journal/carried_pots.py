"""Pots that were carried. Each stays on offer until a game resumes it or the host gives it up."""

from collections import Counter
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q

from napalm_ledger.engine.table import FinishedGame

from ..models import JournalLine, Night
from .book import readable_books, reload_night


class CarriedPot(NamedTuple):
    night: Night
    finished: FinishedGame

    @property
    def game_number(self) -> int:
        return self.finished.game.number


def pot_on_offer() -> CarriedPot | None:
    """The latest that is still on offer. Resuming a game uses up the latest before it."""
    lines = JournalLine.objects.filter(in_force=True, night__binned=False)
    carries = Q(type="end_game", entry__pot="carry")
    resumes = Q(type="start_game", entry__has_key="carried")
    latest_first = lines.filter(carries | resumes).order_by("-night__date", "-night", "-position")
    resumed, passed = 0, Counter[int]()
    for line in latest_first.select_related("night"):
        if line.type == "start_game":
            resumed += 1
            continue
        passed[line.night_id] += 1
        night = line.night
        if resumed and not night.pots_given_up:
            resumed -= 1  # Most end here, without a replay.
            continue
        if not (book := next(readable_books([night]), None)):
            continue
        carried = [game for game in book.table.finished if game.fate == "carry"]
        pot = CarriedPot(night, carried[-passed[night.pk]])
        if pot.game_number in night.pots_given_up or not pot.finished.carried:
            continue
        if not resumed:
            return pot
        resumed -= 1
    return None


@transaction.atomic
def give_up(night: Night, game_number: int) -> None:
    """Its antes went back when it was carried, so no chips move."""
    night = reload_night(night)
    if game_number not in night.pots_given_up:
        night.pots_given_up.append(game_number)
        night.save(update_fields=["pots_given_up"])
