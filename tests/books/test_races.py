"""Two writes at once, against a real database file. Each has read before either writes."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import combinations_with_replacement
from threading import Barrier
from types import SimpleNamespace
from uuid import uuid4

import pytest
from django.db import connection
from django.db.models import Q

from napalm_ledger.books import audit
from napalm_ledger.books.actions import merging, nights, payments, players
from napalm_ledger.books.journal import edits
from napalm_ledger.books.models import Debt, Night, Player
from napalm_ledger.books.portable_ledger import read_ledger
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.exchange.backups import automatic
from tests.support import books
from tests.support.tables import DEAL, seated, yes

pytestmark = pytest.mark.django_db(transaction=True)


def rename(seen):
    seen.samm.name = "Samuel"
    players.save_player(seen.samm)


WRITES = {
    "merge": lambda s: merging.merge_players(s.samm, s.sam),
    "merge back": lambda s: merging.merge_players(s.sam, s.samm),
    "rename": rename,
    "archive": lambda s: players.delete_or_archive_player(s.samm),
    "round": lambda s: books.record(s.open, [yes("Samm")]),
    "square up": lambda s: books.square_up(s.open.night, "Samm", "Ana", 100),
    "close": lambda s: nights.close_night(s.open.night, books.submission(s.open), e.PotFate.LEADER),
    "correct": lambda s: books.correct(s.closed, edits.Edit(2, 3, [e.Transfer("Ana", "Samm", 2)])),
    "currency": lambda s: books.edit_details(s.closed.night, currency="EUR"),
    "delete": lambda s: nights.delete_night(s.closed.night),
    "pay": lambda s: payments.pay_debts_in_full(uuid4(), books.shown(uuid=s.line), Q(uuid=s.line)),
    "combine": lambda s: books.combine(),
}


@pytest.fixture
def look(monkeypatch):
    """Samm is in a hand, and Sam's arrival that night was undone. Samm owes for an earlier one."""
    monkeypatch.setattr(automatic, "back_up", lambda _: None)
    closed = books.ending_at({"Ana": 9, "Samm": -9})
    tonight = books.start(*seated("Ana Ben Cy Samm"), e.Join("Sam"))
    books.undo(tonight)
    books.play(tonight, DEAL)
    return lambda: SimpleNamespace(
        sam=books.player("Sam"),
        samm=books.player("Samm"),
        open=books.reloaded(tonight),
        closed=books.reloaded(closed),
        line=Debt.objects.get().uuid,
    )


def attempt(name, seen):
    with suppress(Refusal):
        WRITES[name](seen)


def assert_sound():
    assert list(audit.find_faults()) == []
    assert read_ledger().left_out == []


@pytest.mark.parametrize("pair", list(combinations_with_replacement(WRITES, 2)), ids=" | ".join)
def test_two_writes_in_threads(look, pair):
    both_have_read = Barrier(2, timeout=30)

    def write(name):
        try:
            seen = look()
            both_have_read.wait()
            attempt(name, seen)
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        list(pool.map(write, pair))
    assert_sound()


@pytest.mark.parametrize("first", WRITES)
def test_every_write_after_one_that_it_did_not_see(look, first):
    for second in WRITES:
        with books.rolled_back():
            one, other = look(), look()
            attempt(first, one)
            players = Player.objects.count()
            attempt(second, other)
            assert_sound()
            assert Player.objects.count() <= players, f"{second} brought a player back."


@pytest.mark.parametrize("change", [{"era": 5}, {"binned": True}, {"uuid": uuid4()}])
def test_a_save_is_refused_once_its_night_is_restored_or_deleted(look, change):
    seen = look()
    Night.objects.filter(pk=seen.open.night.pk).update(**change)
    with pytest.raises(Refusal):
        WRITES["round"](seen)
