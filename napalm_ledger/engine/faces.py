"""What stands for a player at a glance: an emoji of their choice, or else their initials."""

import re
from collections.abc import Collection
from functools import lru_cache
from itertools import chain, count

from .names import folded
from .refusal import Refusal

_PICTURE = "[\xa9\xae\u203c-\u2b55\u3030\u303d\u3297\u3299\U0001f000-\U0001faff]"
_SHADED = f"{_PICTURE}[\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f]{{0,7}}"
_EMOJI = re.compile(
    f"[\U0001f1e6-\U0001f1ff]{{2}}|[0-9#*]\ufe0f?\u20e3|{_SHADED}(?:\u200d{_SHADED}){{0,3}}"
)


def clean_emoji(typed: str) -> str:
    if typed and not _EMOJI.fullmatch(typed):
        raise Refusal("A face is one emoji. Leave it blank for their initial.")
    return typed


@lru_cache(maxsize=4096)
def face_key(face: str) -> str:
    """Equal for faces that a glance would not tell apart."""
    return folded(face).replace("\ufe0f", "")


def initials(name: str, taken: Collection[str]) -> str:
    """The shortest that looks like none of those taken.

    >>> initials("sam", []), initials("Sue Lee", ["S"]), initials("Sam", ["S", "Sa", "Sm"])
    ('S', 'SL', 'S2')
    """
    words = re.findall(r"[^\W_]+", name) or [name]
    first = words[0][0].upper()[0]
    choices = chain(
        [first],
        (first + word[0].upper()[0] for word in words[1:]),
        (first + letter for letter in words[0][1:]),
        (f"{first}{number}" for number in count(2)),
    )
    looks = set(map(face_key, taken))
    return next(choice for choice in choices if face_key(choice) not in looks)
