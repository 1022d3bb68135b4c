import pytest

from napalm_ledger.books.actions import players
from napalm_ledger.books.models import Player
from napalm_ledger.engine import entries as e
from tests.support.books import play, player, redo, reloaded, start, undo
from tests.support.pages import press, submit, text_of, url
from tests.support.tables import seated


@pytest.fixture
def night(db):
    return start(*seated(), e.BuyIn("Ben", 20), e.Leave("Ben"))


def test_someone_sitting_out_who_is_typed_as_new_comes_back(host, night):
    page = host.get(url(night, "seats/join/"), {"new_name": "ben"})
    assert "Ben is sitting out" in text_of(page)
    press(host, page, "Ben comes back")
    table = reloaded(night).table
    assert (table.seated, table.bought) == (("Ana", "Ben", "Cy", "Di"), {"Ben": 20})


def test_typing_a_known_name_never_buys_in_again(host, night):
    submit(host, night, "seats/join/", new_name="ben", buys_in="on", after="Di")
    table = reloaded(night).table
    assert (table.seated[-1], table.bought) == ("Ben", {"Ben": 20})


def test_typing_someone_who_is_seated_says_so(host, night):
    page = host.get(url(night, "seats/join/"), {"new_name": " CY"})
    assert "Cy is at the table already" in text_of(page)


def is_offered(host, night, name):
    return [name in host.get(path).text for path in ("/nights/new/", url(night, "seats/"))]


def test_a_mistyped_arrival_that_is_undone_is_no_regular(host, night):
    undo(play(night, e.Join("Guss")))
    assert is_offered(host, night, "Guss") == [False, False]
    redo(night)
    assert is_offered(host, night, "Guss") == [True, True]
    undo(night)
    play(night, e.Join("Guss"))
    assert not player("Guss").archived


def test_undoing_the_arrival_of_a_regular_keeps_them(host, night):
    players.save_player(Player(name="Gus"))
    start(*seated("Ed Flo Hal Ivy"), day="2026-02-27")
    for name in ("Gus", "Ed"):
        undo(play(night, e.Join(name)))
        assert is_offered(host, night, name) == [True, True]
