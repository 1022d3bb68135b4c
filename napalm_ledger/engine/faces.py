"""What stands for a player at a glance: an emoji of their choice, or else their initials."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache
from itertools import count

from .names import folded
from .refusal import Refusal

_PICTURE = "[\xa9\xae\u203c-\u2b55\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
# The mark that asks for emoji style, the skin tones, and the tags that spell a region's flag.
_MODIFIER = "[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]"
_MODIFIED_PICTURE = f"{_PICTURE}{_MODIFIER}{{0,7}}"
_JOINED_PICTURES = f"{_MODIFIED_PICTURE}(?:\N{ZERO WIDTH JOINER}{_MODIFIED_PICTURE}){{0,3}}"
_COUNTRY_FLAG = "[\U0001f1e6-\U0001f1ff]{2}"
_KEYCAP = "[0-9#*]\ufe0f?\u20e3"
_EMOJI = re.compile(f"{_COUNTRY_FLAG}|{_KEYCAP}|{_JOINED_PICTURES}")


def clean_emoji(typed: str) -> str:
    """Return the text if it is one emoji or blank, and refuse anything else."""
    if typed and not _EMOJI.fullmatch(typed):
        raise Refusal("A face is one emoji. Leave it blank for their initial.")
    return typed


@lru_cache(maxsize=4096)
def face_key(face: str) -> str:
    """Reduce a face to a form that is equal for faces which look alike at a glance."""
    return folded(face).replace("\N{VARIATION SELECTOR-16}", "")


def initials(name: str, taken: Collection[str]) -> str:
    """Choose the shortest initials for a name that look like none of the faces taken.

    >>> initials("sam", []), initials("Sue Lee", ["S"]), initials("Sam", ["S", "Sa", "Sm"])
    ('S', 'SL', 'S2')
    """
    taken_keys = {face_key(face) for face in taken}
    return next(choice for choice in _possible_initials(name) if face_key(choice) not in taken_keys)


def _possible_initials(name: str) -> Iterator[str]:
    """Yield initials without end, best first: for Sue Lee, S, SL, Su, Se, S2, S3 and so on."""
    first_word, *later_words = re.findall(r"[^\W_]+", name) or [name]
    initial = _capital_initial(first_word)
    yield initial
    for word in later_words:
        yield initial + _capital_initial(word)
    for letter in first_word[1:]:
        yield initial + letter
    for number in count(2):
        yield f"{initial}{number}"


def _capital_initial(word: str) -> str:
    return word[0].upper()[0]  # A capital can be two letters: that of ß is SS.
