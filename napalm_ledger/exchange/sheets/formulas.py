"""Keeping text as text in a spreadsheet: an apostrophe goes before anything like a formula."""

import re

# A spreadsheet may split a CSV at semicolons or tabs, and then a cell starts after each of those.
_CELL_START = r"(?:^|(?<=[;\t]))"
_QUOTES_AND_SPACES = r'(?:"|[^\S\t])*'
_FORMULA_START = f"{_QUOTES_AND_SPACES}[-+=@＝＋－＠]"


def escape_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run.

    Text that looks escaped already gets one more, so that unescaping gives it back as it was.
    """
    return re.sub(f"{_CELL_START}(?='*{_FORMULA_START})", "'", text)


def unescape_formula(text: str) -> str:
    """Reverse `escape_formula`."""
    return re.sub(f"{_CELL_START}'(?='*{_FORMULA_START})", "", text)
