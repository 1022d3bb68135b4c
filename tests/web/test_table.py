import pytest

from napalm_ledger.engine import entries as e
from tests.support.books import reloaded, start
from tests.support.pages import stamped, submit, text_of, url
from tests.support.tables import DEAL, NOBODY, seated, yes


@pytest.fixture
def night(db):
    return start(*seated(tokens_to_win=2), DEAL)


def record(host, night, **marks):
    return submit(host, night, "table/", action="record", **marks)


def test_a_preview_says_what_will_happen_and_saves_nothing(host, night):
    marks = stamped(night, yes=["Ana", "Ben", "Cy"], winners=["Ana", "Cy"])
    said = host.get(url(night, "table/preview/"), marks).json()
    assert said["label"] == "Ana and Cy tie: Ben pays 8"
    assert said["html"].count("<b>Ben</b> pays") == 2
    assert reloaded(night).entries[-1] == DEAL


def test_a_repeat_gets_the_present_table_and_writes_nothing(host, night):
    save = stamped(night, action="record", yes="Ana")
    host.post(url(night, "table/"), save)
    record(host, night)
    late = host.post(url(night, "table/"), save)
    assert (late.status_code, 'data-version="4"' in late.text) == (200, True)
    assert reloaded(night).entries[-3:] == [DEAL, yes("Ana"), NOBODY]


def test_a_stale_write_is_refused_in_words_with_the_present_table(host, night):
    response = record(host, night, version=1)
    assert (response.status_code, 'data-version="2"' in response.text) == (409, True)
    assert "Not saved: the night had changed" in response.text


def test_a_showdown_without_a_winner_is_refused(host, night):
    assert "needs a winner" in record(host, night, yes=["Ana", "Ben"]).text
    assert reloaded(night).entries[-1] == DEAL


def test_nobody_in_is_in_the_log(host, night):
    record(host, night)
    assert "Stage 1 Nobody said yes." in text_of(host.get(url(night, "log/")))


def test_the_winning_token_and_the_next_game(host, night):
    assert "1 from the pot" in record(host, night, yes="Ana").text
    said = text_of(record(host, night, yes="Ana"))
    assert "Ana takes the pot of 4" in said
    assert "Ana +3" in said
    assert "Next game: Ana to deal" in said
    record(host, night)
    game = reloaded(night).table.game
    assert (game.number, game.dealer, game.rules.tokens_to_win) == (2, "Ana", 2)


def test_undo_says_what_it_took_back_and_the_line_stays_in_the_log(host, night):
    record(host, night, yes="Ana")
    assert "Undone: Ana said yes alone." in submit(host, night, "table/", action="undo").text
    assert "Ana said yes alone. (undone " in text_of(host.get(url(night, "log/")))


def test_a_poll_is_empty_until_something_changes(host, night):
    assert host.get(url(night, "table/state/?version=2")).status_code == 204
    record(host, night)
    assert 'data-version="3"' in host.get(url(night, "table/state/?version=2")).text


def test_a_short_stack_is_flagged_and_offered_a_rebuy(host):
    stacks = [e.BuyIn(name, 4 if name == "Cy" else 5) for name in ("Ana", "Ben", "Cy", "Di")]
    said = text_of(host.get(url(start(*seated(), *stacks, DEAL), "table/")))
    assert (said.count("Stack 4"), said.count("Stack 3, short")) == (3, 1)
    assert "Rebuy for Cy" in said


def test_a_table_that_everyone_has_left_says_what_is_missing(host):
    night = start(*seated(), *map(e.Leave, ["Ana", "Ben", "Cy", "Di"]))
    assert "needs two or more players" in host.get(url(night, "table/")).text
