"""Files as they are after an accident."""

import sqlite3
from contextlib import closing

from hypothesis import strategies

_JUNK = [b"", b"\0", b"\xff", b'"', b",", b";", b"\n", b"-", b"9" * 25, b"[", b"}", b"null", b"1e9"]


@strategies.composite
def damaged(draw, content):
    for _ in range(draw(strategies.integers(1, 3))):
        at = draw(strategies.integers(0, len(content)))
        lost = draw(strategies.sampled_from([0, 1, 1, 5, 40, len(content)]))
        content = content[:at] + draw(strategies.sampled_from(_JUNK)) + content[at + lost :]
    return content


def overwrite_a_page(database, index="sqlite_autoindex_web_watchlink"):
    """Spoil an index that few pages read, so that the ledger goes on working."""
    with closing(sqlite3.connect(database)) as opened:
        query = "SELECT rootpage FROM sqlite_master WHERE type = 'index' AND name LIKE ?"
        (page,) = opened.execute(query, [f"{index}%"]).fetchone()
        opened.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    with database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xa5" * 4096)
