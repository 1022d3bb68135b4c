from contextlib import contextmanager
from datetime import timedelta

import pytest
import wakepy
from django.db.models import F

from napalm_ledger.computer import awake
from tests.support.books import play, start
from tests.support.tables import CLOSE, REFUND, seated

pytestmark = pytest.mark.django_db


def test_the_computer_is_kept_awake_from_set_up_to_closing(monkeypatch):
    held, seen = [], []

    @contextmanager
    def running(**_):
        held.append(True)
        yield
        held.pop()

    def evening():
        yield
        night = start(*seated())
        yield
        play(night, REFUND, CLOSE)
        yield

    def pause(_):
        seen.append(bool(held))
        next(events)

    events = evening()
    monkeypatch.setattr(wakepy.keep, "running", running)
    with pytest.raises(StopIteration):
        awake.keep_awake_during_play(pause)
    assert seen == [False, False, True, False]


def test_a_night_left_open_for_hours_lets_it_sleep():
    start(*seated()).changes.update(at=F("at") - timedelta(hours=4))
    assert not awake.is_being_played()
