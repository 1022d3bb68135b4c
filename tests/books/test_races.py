"""Two writes at once, against a real database file. Each has read before either writes.

The outcome must be one that the two would give if they took turns, each reading afresh.
"""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Barrier
from typing import NamedTuple
from uuid import uuid4

import pytest
from django.core.exceptions import ObjectDoesNotExist
from django.db import connection

from napalm_ledger.books import audit
from napalm_ledger.books.models import Debt, JournalLine, Night, Payment, Player, Result
from napalm_ledger.engine.refusal import Refusal
from tests.support import books, rival_writes
from tests.support.rival_writes import TONIGHT, WRITES


class Outcome(NamedTuple):
    accepted: tuple[bool, bool]
    ledger: dict


@cache
def as_set_up():
    """Set the ledger up, once for all of these tests, and return a copy of its database."""
    rival_writes.set_up()
    copy = sqlite3.connect(":memory:")
    connection.connection.backup(copy)
    return copy


def reset():
    connection.ensure_connection()
    as_set_up().backup(connection.connection)


@pytest.fixture(autouse=True)
def ledger(transactional_db):
    reset()


def ledger_now():
    """All that a host could tell apart, without ids or times."""
    between = ("night__date", "payer__name", "payee__name")
    lines = JournalLine.objects.filter(in_force=True).order_by("night__date", "position")
    tables = {
        "players": Player.objects.values_list("name", "archived"),
        "nights": Night.objects.values_list("date", "closed", "binned", "chip_value"),
        "results": Result.objects.values_list("night__date", "player__name", "money"),
        "due": Debt.objects.due().values_list(*between, "unpaid"),
        "payments": Payment.objects.in_force().values_list(*between, "amount", "kind"),
    }
    found = {name: sorted(rows, key=repr) for name, rows in tables.items()}
    return found | {"entries": list(lines.values_list("entry", flat=True))}


def is_accepted(write):
    try:
        write()
    except Refusal:
        return False
    return True


@cache
def after_one(name):
    with books.rolled_back():
        untouched = ledger_now()
        WRITES[name]()()
        assert ledger_now() != untouched, f"“{name}” does nothing, so it would prove nothing."
        return ledger_now()


def outcomes_when_first(first, second):
    """The second is refused, or does just what it would do from a fresh page."""
    outcomes = [Outcome((True, False), after_one(first))]
    if first == second:  # What has been done already need not be done, or refused, again.
        outcomes.append(Outcome((True, True), after_one(first)))
    with books.rolled_back():
        WRITES[first]()()
        try:
            from_a_fresh_page = WRITES[second]()
        except ObjectDoesNotExist:  # No page would offer it any more.
            return outcomes
        if is_accepted(from_a_fresh_page):
            outcomes.append(Outcome((True, True), ledger_now()))
    return outcomes


def in_a_fixed_order(first, second):
    with books.rolled_back():
        writes = [WRITES[first](), WRITES[second]()]
        return Outcome(tuple(map(is_accepted, writes)), ledger_now())


def in_threads(one, other):
    both_are_ready = Barrier(2, timeout=30)

    def send(write):
        try:
            connection.ensure_connection()
            both_are_ready.wait()
            return is_accepted(write)
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        accepted = tuple(pool.map(send, [WRITES[one](), WRITES[other]()]))
    return Outcome(accepted, ledger_now())


@pytest.mark.slow
@pytest.mark.parametrize("one", WRITES)
def test_two_writes_give_what_some_order_of_them_would(one):
    for other in list(WRITES)[list(WRITES).index(one) :]:
        one_first = outcomes_when_first(one, other)
        other_first = outcomes_when_first(other, one)
        assert in_a_fixed_order(one, other) in one_first, f"{one}, and then {other}"
        assert in_a_fixed_order(other, one) in other_first, f"{other}, and then {one}"

        mirrored = [Outcome(each.accepted[::-1], each.ledger) for each in other_first]
        assert in_threads(one, other) in one_first + mirrored, f"{one}, racing {other}"
        assert list(audit.find_faults()) == [], f"{one}, racing {other}"
        reset()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("table save", "round from the log"),
        ("table save", "table undo"),
        ("table save", "close"),
        ("square up", "square up"),
        ("correct", "reprice"),
        ("forgive", "pay"),
        ("pay", "combine"),
    ],
)
def test_a_write_is_refused_if_what_it_showed_has_changed(first, second):
    assert in_a_fixed_order(first, second).accepted == (True, False)


@pytest.mark.parametrize("save", ["table save", "table undo"])
def test_the_same_save_from_two_tables_counts_once(save):
    assert in_a_fixed_order(save, save) == Outcome((True, True), after_one(save))


@pytest.mark.parametrize("first", ["rename", "square up", "correct", "combine", "import"])
def test_a_table_s_save_is_not_turned_away_by_other_business(first):
    assert in_a_fixed_order(first, "table save").accepted == (True, True)


@pytest.mark.parametrize("write", ["round from the log", "table save"])
@pytest.mark.parametrize("change", [{"era": 5}, {"binned": True}, {"uuid": uuid4()}])
def test_a_save_is_refused_once_its_night_is_restored_or_deleted(write, change):
    save = WRITES[write]()
    Night.objects.filter(date=TONIGHT).update(**change)
    assert not is_accepted(save)
