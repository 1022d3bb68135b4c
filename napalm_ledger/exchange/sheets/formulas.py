"""Keeping text as text in a spreadsheet: an apostrophe goes before anything like a formula."""

import re

_FORMULA_START = r"\s*[-+=@＝＋－＠]"


def escape_formula(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run.

    Text that looks escaped already gets one more, so that unescaping gives it back as it was.
    """
    return f"'{text}" if re.match(f"'*{_FORMULA_START}", text) else text


def unescape_formula(text: str) -> str:
    """Reverse `escape_formula`."""
    return text.removeprefix("'") if re.match(f"'+{_FORMULA_START}", text) else text
