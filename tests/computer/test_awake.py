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
    is_awake = False
    awake_at_each_poll = []

    @contextmanager
    def keep_running(**_):
        nonlocal is_awake
        is_awake = True
        yield
        is_awake = False

    def evening():
        """Each yield is one poll's wait."""
        yield
        night = start(*seated())
        yield
        play(night, REFUND, CLOSE)
        yield

    def sleep(_seconds):
        awake_at_each_poll.append(is_awake)
        next(events)

    events = evening()
    monkeypatch.setattr(wakepy.keep, "running", keep_running)
    with pytest.raises(StopIteration):
        awake.keep_awake_during_play(sleep)
    assert awake_at_each_poll == [False, False, True, False]


def test_a_night_left_open_for_hours_lets_it_sleep():
    start(*seated()).changes.update(at=F("at") - timedelta(hours=4))
    assert not awake.is_a_night_in_play()
