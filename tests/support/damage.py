"""Files as they are after an accident."""

from hypothesis import strategies

_JUNK = [b"", b"\0", b"\xff", b'"', b",", b";", b"\n", b"-", b"9" * 25, b"[", b"}", b"null", b"1e9"]


@strategies.composite
def damaged(draw, content):
    for _ in range(draw(strategies.integers(1, 3))):
        at = draw(strategies.integers(0, len(content)))
        lost = draw(strategies.sampled_from([0, 1, 1, 5, 40, len(content)]))
        content = content[:at] + draw(strategies.sampled_from(_JUNK)) + content[at + lost :]
    return content
