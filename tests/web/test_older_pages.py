"""Pages of older versions that were left open over an upgrade."""

from uuid import uuid4

from tests.support.books import reloaded, start
from tests.support.pages import url
from tests.support.tables import DEAL, seated, yes


def test_a_table_of_version_1_0_0_still_saves_and_polls(host):
    night = start(*seated(), DEAL)

    def save(**fields):
        return host.post(url(night, "table/"), {"key": uuid4(), **fields})

    def poll(version):
        return host.get(url(night, "table/state/"), {"version": version})

    assert poll(2).status_code == 204

    # A save counts once, however often it is sent.
    key = uuid4()
    for _ in range(2):
        reply = save(action="record", version=2, key=key, yes="Ana")
        assert reply.status_code == 200
        assert 'data-version="3"' in reply.text
    assert 'data-version="3"' in poll(2).text

    stale = save(action="record", version=2, yes="Ben")
    assert stale.status_code == 409
    assert 'data-version="3"' in stale.text
    assert "Not saved: the night had changed" in stale.text

    assert "needs a winner" in save(action="record", version=3, yes=["Ana", "Ben"]).text
    assert reloaded(night).entries[-2:] == [DEAL, yes("Ana")]

    save(action="undo", version=3)
    assert reloaded(night).entries[-1] == DEAL

    # These pages sent only the marks, and left the ledger to work out that a deal was next.
    for version in range(4, 8):
        save(action="record", version=version)
    assert reloaded(night).table.game.hands == 2
