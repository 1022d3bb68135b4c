"""What a release stored must open whole in every later one. Never regenerate these files."""

import json
import shutil

import pytest

from tests.support import EXAMPLES

RELEASED = EXAMPLES / "released"


def within(old, new):
    """Whether the new data holds all of the old. Later versions may add keys."""
    if isinstance(old, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


@pytest.mark.parametrize("way_in", ["in place", "restore", "import"])
def test_released_data_opens_whole(new_ledger, way_in):
    if way_in == "in place":
        new_ledger.folder.mkdir()
        shutil.copy(RELEASED / "database-1.sqlite3", new_ledger.folder / "ledger.sqlite3")
    else:
        file = "ledger-1.json" if way_in == "import" else "database-1.sqlite3"
        new_ledger.output(way_in, RELEASED / file)
    stored = json.loads((RELEASED / "ledger-1.json").read_bytes())
    assert within(stored, json.loads(new_ledger.output("export")))
    assert "Replayed 7 nights. Every stored total agrees" in new_ledger.output("verify")
