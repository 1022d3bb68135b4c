"""Noticing a new name that may be another player's nickname or misspelling."""

from collections import defaultdict
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import combinations

from napalm_ledger.books.models import Player
from napalm_ledger.engine.names import folded, name_key

from .answers import Hint, Topic
from .nights import SheetNight

_MOST_NAMES_COMPARED = 200
_SHORTEST_NICKNAME = 3
_LEAST_SIMILARITY = 0.8


def find_similar_names(nights: Sequence[SheetNight]) -> list[Hint]:
    """Return a hint for each new name that is like another, unless the two played together."""
    nights_played: defaultdict[str, set[int]] = defaultdict(set)
    for index, night in enumerate(nights):
        for name in night.amounts:
            nights_played[name].add(index)
    known_names = dict(Player.objects.values_list("key", "name"))

    # Of two names the earlier is offered for renaming: the rarer, or else the longer.
    new_names = [name for name in nights_played if name_key(name) not in known_names]
    new_names.sort(key=lambda name: (len(nights_played[name]), -len(name)))
    all_names = list(dict.fromkeys([*new_names, *nights_played, *known_names.values()]))

    hints = []
    for name, other in combinations(all_names[:_MOST_NAMES_COMPARED], 2):
        if name not in new_names:
            continue
        played_together = nights_played[name] & nights_played[other]
        if not played_together and _are_similar(folded(name), folded(other)):
            text = f"Is {name} the same person as {other}? It is read as no."
            hints.append(Hint(text, Topic.RENAME, f"{name}={other}"))
    return hints


def _are_similar(name: str, other: str) -> bool:
    shorter, longer = sorted((name, other), key=len)
    if len(shorter) >= _SHORTEST_NICKNAME and longer.startswith(shorter):
        return True
    return SequenceMatcher(None, name, other).ratio() >= _LEAST_SIMILARITY
