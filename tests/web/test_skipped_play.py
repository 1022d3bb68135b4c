"""Play that was not recorded, chip counts and a pot played for, as the host looks back at them."""

import pytest

from napalm_ledger.engine import entries as e
from tests.support.books import reloaded, start
from tests.support.pages import fields_of, submit, text_of, url
from tests.support.tables import CLOSE, DEAL, NOBODY, SPOILED, seated, yes

SET_UP = seated(tokens_to_win=3)


def played(night):
    return reloaded(night).entries[len(SET_UP) :]


def log_page(night, entry, page=""):
    book = reloaded(night)
    return f"log/{book.line_numbers[book.entries.index(entry)]}/{page}"


def test_the_log_adds_a_skip_that_names_only_the_tokens_that_changed(host):
    night = start(*SET_UP, DEAL, yes("Ana"))
    shown = fields_of(host.get(url(night, "add/skip-ahead/")), "Deals missed")
    assert (shown["deals"], shown["stage"], shown["tokens-0"]) == ("0", "2", "1")
    submit(host, night, "add/skip-ahead/", **shown | {"deals": 2, "stage": 3, "tokens-2": 2})
    assert played(night)[-1] == e.SkipAhead(2, 3, {"Cy": 2})


def test_a_skip_is_corrected_as_a_whole(host):
    skip = e.SkipAhead(2, None, {"Cy": 2})
    night = start(*SET_UP, skip, DEAL)
    page = log_page(night, skip)
    shown = fields_of(host.get(url(night, page)), "Deals missed")
    submit(host, night, page, **shown | {"deals": 3})
    assert played(night) == [e.SkipAhead(3, None, {"Cy": 2}), DEAL]
    assert reloaded(night).table.pot == 16


def test_the_breakdown_has_a_column_for_what_counts_moved(host):
    count = e.Count({"Ana": 5, "Ben": -7}, ("Ana",))
    night = start(*SET_UP, e.SkipAhead(1, None, {"Cy": 3}), count, CLOSE)
    said = text_of(host.get(url(night)))
    assert "Antes Pots Chip counts Net chips Result Ana −1 0 6 +5" in said


SHOWDOWN = yes("Ana Ben", won="Ana")
TO_STAGE_2 = e.SkipAhead(2, 2, {"Cy": 1})
WITHIN_THE_HAND = e.SkipAhead(0, 3, {"Cy": 1})


def test_a_round_after_a_skipped_deal_is_corrected_but_its_hand_cannot_be_removed(host):
    night = start(*SET_UP, TO_STAGE_2, SHOWDOWN, NOBODY)
    page = log_page(night, SHOWDOWN)
    said = text_of(host.get(url(night, page)))
    assert "Correct 5 cards low Game 1, hand 2" in said
    assert "Remove this round" in said
    assert "Remove the whole hand" not in said
    assert "The wrong person dealt" not in text_of(host.get(url(night, "more/")))
    submit(host, night, page, marked="yes", yes=["Ana", "Ben"], winners="Ben")
    assert reloaded(night).table.nets == {"Ana": -10, "Ben": 6, "Cy": -2, "Di": -2}


@pytest.mark.parametrize(
    ("recorded", "removed", "left"),
    [
        ([TO_STAGE_2, SHOWDOWN, NOBODY, DEAL], SHOWDOWN, [TO_STAGE_2, NOBODY, SPOILED, DEAL]),
        ([DEAL, SHOWDOWN, WITHIN_THE_HAND, NOBODY], SHOWDOWN, [DEAL, WITHIN_THE_HAND, NOBODY]),
        ([DEAL, SHOWDOWN, TO_STAGE_2, NOBODY], DEAL, [TO_STAGE_2, NOBODY]),
        ([DEAL, SHOWDOWN, WITHIN_THE_HAND, NOBODY], DEAL, [e.SkipAhead(tokens={"Cy": 1})]),
    ],
)
def test_removing_play_beside_a_skip_keeps_what_the_host_saw(host, recorded, removed, left):
    night = start(*SET_UP, *recorded)
    submit(host, night, log_page(night, removed, "remove/"))
    assert played(night) == left


def put_in_showdown(host, night, before):
    number = log_page(night, before).split("/")[1]
    marks = {"marked": "yes", "yes": ["Ana", "Ben"], "winners": "Ana"}
    return submit(host, night, f"add/round/?before={number}", **marks)


@pytest.mark.parametrize(
    ("recorded", "before", "corrected"),
    [
        ([TO_STAGE_2, yes("Di"), NOBODY], yes("Di"), [TO_STAGE_2, SHOWDOWN, yes("Di")]),
        (
            [DEAL, yes("Di"), WITHIN_THE_HAND, NOBODY],
            yes("Di"),
            [DEAL, SHOWDOWN, yes("Di"), WITHIN_THE_HAND, NOBODY],
        ),
        ([DEAL, TO_STAGE_2], TO_STAGE_2, [DEAL, SHOWDOWN, TO_STAGE_2]),
    ],
)
def test_a_missed_round_is_put_in_on_either_side_of_a_skip(host, recorded, before, corrected):
    night = start(*SET_UP, *recorded)
    put_in_showdown(host, night, before)
    assert played(night) == corrected


def test_a_round_that_a_skip_already_covers_is_refused_in_words(host):
    night = start(*SET_UP, DEAL, WITHIN_THE_HAND, yes("Di"))
    assert "The rest of that hand was skipped" in put_in_showdown(host, night, yes("Di")).text
    assert played(night) == [DEAL, WITHIN_THE_HAND, yes("Di")]
