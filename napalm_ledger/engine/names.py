"""Players' names: how they are tidied, compared and listed."""

import unicodedata
from collections.abc import Iterable

from . import limits
from .refusal import Refusal

# Control characters, halves of surrogate pairs, and line and paragraph breaks.
_UNPRINTABLE = {"Cc", "Cs", "Zl", "Zp"}
# Formatting marks, such as the zero-width space, and spaces.
_INVISIBLE = {"Cf", "Zs"}
# Curly quotes, and letters whose stroke Unicode does not treat as an accent.
_PLAIN_FORMS = str.maketrans("’‘ʼ`´“”øłđı", "'''''\"\"oldi")


def clean_name(typed: str) -> str:
    """Tidy a typed name, and refuse one that is too long, unprintable or empty."""
    name = unicodedata.normalize("NFC", typed).strip()
    if len(name) > limits.NAME_LENGTH:
        raise Refusal(f"A name can have at most {limits.NAME_LENGTH} characters.")
    categories = {unicodedata.category(character) for character in name}
    if categories & _UNPRINTABLE:
        raise Refusal("A name cannot hold line breaks, tabs or other control characters.")
    if categories <= _INVISIBLE:
        raise Refusal("A name cannot be empty.")
    return name


def name_key(name: str) -> str:
    """Reduce a name to the form in which duplicates are equal.

    Case, outer spaces and Unicode form make no difference. Accents do.
    """
    lower_case = unicodedata.normalize("NFKC", name).casefold()
    # Folding the case can undo the normal form.
    return unicodedata.normalize("NFKC", lower_case).strip()


def folded(text: str) -> str:
    """Strip text of case, accents and curly quotes, for sorting and searching.

    >>> folded("Jörg’s")
    "jorg's"
    """
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_PLAIN_FORMS))
    if letters.isascii():  # A search folds every night's note, and most have no accent.
        return letters
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def join_with_and(words: Iterable[str]) -> str:
    """List words as in a sentence: `Ana, Ben and Cy`. An empty list is `nobody`."""
    *others, last = list(words) or ["nobody"]
    return f"{', '.join(others)} and {last}" if others else last
