"""Keeping text as text in a spreadsheet: an apostrophe goes before anything like a formula."""

import re

_FORMULA = r"\s*[-+=@＝＋－＠]"


def guarded(text: str) -> str:
    return f"'{text}" if re.match(f"'*{_FORMULA}", text) else text


def unguarded(text: str) -> str:
    return text[1:] if re.match(f"'+{_FORMULA}", text) else text
