"""The table's page, and the saves and polls of a page from version 1.0.0."""

import pytest

from tests.support.books import reloaded, start
from tests.support.pages import stamped, submit, text_of, url
from tests.support.tables import DEAL, NOBODY, seated, yes


@pytest.fixture
def night(db):
    return start(*seated(tokens_to_win=2), DEAL)


def record(host, night, **marks):
    return submit(host, night, "table/", action="record", **marks)


def data(host, night):
    return host.get(url(night, "table/")).context["data"]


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
    assert "2 cards high Nobody said yes." in text_of(host.get(url(night, "log/")))


def test_the_winning_token_and_the_next_game(host, night):
    for _ in range(2):
        record(host, night, yes="Ana")
    position, ana = data(host, night)["position"], reloaded(night).attendance_ids["Ana"]
    game = position["table"]["game"]
    assert (game["winner"], position["step"]["payout"], game["nets"][ana]) == (ana, 4, 3)
    record(host, night)
    game = reloaded(night).table.game
    assert (game.number, game.dealer, game.rules.tokens_to_win) == (2, "Ana", 2)


def test_undo_says_what_it_took_back_and_the_line_stays_in_the_log(host, night):
    record(host, night, yes="Ana")
    submit(host, night, "table/", action="undo")
    assert data(host, night)["position"]["news"] == "Undone: Ana said yes alone."
    assert "Ana said yes alone. (undone " in text_of(host.get(url(night, "log/")))


def test_a_poll_is_empty_until_something_changes(host, night):
    assert host.get(url(night, "table/state/?version=2")).status_code == 204
    record(host, night)
    assert 'data-version="3"' in host.get(url(night, "table/state/?version=2")).text


def test_the_seats_are_in_the_page_before_any_script_runs(host, night):
    record(host, night, yes="Ana")
    assert 'data-seat="Ana" data-net="-1" data-tokens="1"' in host.get(url(night, "table/")).text
