"""Saves that a table has held, as they reach the ledger."""

from dataclasses import replace
from uuid import uuid4

import pytest

from napalm_ledger.books.actions import nights, players
from napalm_ledger.books.models import Night, Player
from napalm_ledger.engine import entries as e
from tests.support.books import change, edit_details, play, player, reloaded, start, undo
from tests.support.outbox import Outbox
from tests.support.pages import url
from tests.support.tables import CLOSE, DEAL, NOBODY, REFUND, seated, yes

ANA, SHOWDOWN = yes("Ana"), yes("Ben Cy", won="Cy")
BET = e.Transfer("Ben", "Di", 2)


@pytest.fixture
def night(db):
    return start(*seated(), DEAL)


@pytest.fixture
def tablet(host, night):
    outbox = Outbox(reloaded(night))
    outbox.send = lambda: host.post(
        url(night, "table/"), outbox.saves, content_type="application/json"
    ).json()
    return outbox


def played(night):
    return reloaded(night).entries[len(seated()) + 1 :]


def outcome(reply):
    return reply["landed"], reply["refusal"]


def test_they_land_in_order_and_once_however_often_they_are_sent(night, tablet):
    tablet.record(ANA, SHOWDOWN, NOBODY, DEAL)
    assert [outcome(tablet.send()) for _ in range(2)] == [(4, None)] * 2
    assert played(night) == [ANA, SHOWDOWN, NOBODY, DEAL]


def test_one_that_has_landed_writes_nothing_even_after_it_was_undone(night, tablet):
    tablet.record(ANA)
    tablet.send()
    undo(night)
    assert (outcome(tablet.send()), played(night)) == ((1, None), [])


def test_a_side_bet_and_a_new_name_turn_nothing_away(night, tablet):
    tablet.record(ANA)
    play(night, BET)
    renamed = player("Ana")
    renamed.name = "Anna"
    players.save_player(renamed)
    assert (outcome(tablet.send()), played(night)) == ((1, None), [BET, yes("Anna")])


def test_the_same_round_from_another_device_counts_once(night, tablet):
    tablet.record(SHOWDOWN, ANA, NOBODY)
    play(night, yes("Cy Ben", won="Cy"))
    assert outcome(tablet.send()) == (3, None)
    assert played(night) == [yes("Cy Ben", won="Cy"), ANA, NOBODY]
    for _ in range(3):
        undo(night)
    assert (outcome(tablet.send()), played(night)) == ((3, None), [])  # The twin's key was kept.


@pytest.mark.parametrize(
    ("meanwhile", "landed", "reason"),
    [
        (lambda night: play(night, yes("Ben")), 0, "Something else was recorded"),
        (lambda night: play(night, ANA, ANA), 1, "Something else was recorded"),
        (lambda night: play(night, REFUND, CLOSE), 0, "Something else was recorded"),
        (lambda night: play(night, e.Leave("Di")), 0, "came, went or changed seats"),
        (lambda night: play(night, e.Join("Ed")), 3, "came, went or changed seats"),
        (undo, 0, "was undone or corrected"),
        (lambda night: change(night, DEAL, e.Deal("Ana")), 0, "was undone or corrected"),
        (lambda night: nights.delete_night(night), 0, "deleted"),
        (lambda night: Night.objects.update(era=10**9), 0, "restored from a backup"),
    ],
)
def test_one_that_no_longer_fits_is_refused_with_all_behind_it(
    night, tablet, meanwhile, landed, reason
):
    tablet.record(ANA, SHOWDOWN, NOBODY, DEAL, ANA)
    meanwhile(night)
    reply = tablet.send()
    assert (reply["landed"], reason in reply["refusal"]) == (landed, True)
    keys = [save["key"] for save in tablet.saves[landed:]]
    assert not night.changes.filter(key__in=keys).exists()


def test_a_correction_further_back_reprices_what_lands(host):
    night = start(*seated(), DEAL)
    tablet = Outbox(reloaded(night))
    tablet.record(SHOWDOWN)
    began = seated()[-1]
    change(night, began, replace(began, rules=replace(began.rules, ante=2)))
    host.post(url(night, "table/"), tablet.saves, content_type="application/json")
    assert reloaded(night).table.nets["Cy"] == 6


def test_undo_and_redo_of_held_saves_land_too(night, tablet):
    tablet.record(ANA)
    for action in ("undo", "redo", "undo"):
        tablet.reverse(action)
    tablet.record(SHOWDOWN)
    play(night, BET)
    assert (outcome(tablet.send()), played(night)) == ((5, None), [BET, SHOWDOWN])


@pytest.mark.parametrize("other", [BET, None], ids=["a later change", "its twin"])
def test_a_held_undo_never_hits_another_device_s_change(night, tablet, other):
    tablet.record(ANA)
    if other:
        tablet.send()  # Its reply is lost.
    play(night, other or ANA)
    tablet.reverse("undo")
    assert tablet.send()["landed"] == 1
    assert played(night)[-1] == (other or ANA)


@pytest.mark.parametrize(
    "body",
    [
        "{",
        {},
        [{"action": "record"}],
        [{"key": str(uuid4()), "action": "undo", "reverses": []}],
        [{"key": str(uuid4()), "action": "record", "entry": {"type": "close"}, "follows": 6}],
    ],
)
def test_what_is_no_save_is_a_bad_request(host, night, body):
    assert host.post(url(night, "table/"), body, content_type="application/json").status_code == 400


def test_a_poll_follows_names_details_and_restores(host, night):
    def is_news(stamp):
        reply = host.get(url(night, "table/state/"), {"stamp": stamp})
        return reply.status_code == 200 and reply.json()["stamp"]

    stamp = is_news("")
    for change_it in [
        lambda: play(night, ANA),
        lambda: Player.objects.filter(name="Ana").update(name="Anna"),
        lambda: edit_details(night, chip_value=5),
        lambda: Night.objects.update(era=10**9),
    ]:
        assert not is_news(stamp)
        change_it()
        assert (stamp := is_news(stamp))
