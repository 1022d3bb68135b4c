"""Players' names: how they are tidied, compared and listed."""

import unicodedata
from collections.abc import Iterable

from . import limits
from .refusal import Refusal

# Control characters, halves of surrogate pairs, and line and paragraph breaks.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
_PLAIN = str.maketrans("’‘ʼ`´“”øłđı", "'''''\"\"oldi")


def clean_name(typed: str) -> str:
    name = unicodedata.normalize("NFC", typed).strip()
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name can have at most {limits.NAME_LENGTH} characters.")
    categories = {unicodedata.category(character) for character in name}
    if categories & _UNPRINTABLE:
        raise Refusal("A name cannot hold line breaks, tabs or other control characters.")
    if categories <= {"Cf", "Zs"}:
        raise Refusal("A name cannot be empty.")
    return name


def name_key(name: str) -> str:
    """Equal for names that differ only in case, outer spaces or Unicode form."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).strip()


def folded(text: str) -> str:
    """For sorting and searching, where neither case, accents nor the kind of apostrophe count.

    >>> folded("Jörg’s")
    "jorg's"
    """
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def join_with_and(words: Iterable[str]) -> str:
    """`Ana`, `Ana and Ben`, `Ana, Ben and Cy`."""
    *others, last = list(words) or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last
