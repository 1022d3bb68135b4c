"""A move to an empty ledger by file keeps every column, apart from those named here."""

from datetime import date
from uuid import uuid4

import pytest
from django.apps import apps
from django.db.models import Q

from napalm_ledger.books import audit
from napalm_ledger.books.actions import importing, merging, payments, players
from napalm_ledger.books.actions.carried_pots import set_given_up
from napalm_ledger.books.actions.past_nights import add_past_night
from napalm_ledger.books.journal.book import load_book
from napalm_ledger.books.journal.stars import starred_hands
from napalm_ledger.books.models import Change, Import, JournalLine, Night, UsedKey
from napalm_ledger.books.portable_ledger import read_ledger
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.settle import PlannedPayment
from napalm_ledger.exchange.ledger_file import reader, writer
from tests.support import everything
from tests.support.books import (
    edit_details,
    pay,
    play,
    player,
    reloaded,
    rolled_back,
    shown,
    start,
    submission,
)
from tests.support.tables import CLOSE, DEAL, seated

pytestmark = pytest.mark.django_db

# What one database knows about its own writes and imports.
LOCAL_MODELS = {Import, UsedKey}
LOCAL_COLUMNS = {"id", "came_with", "era", "added_by_entry"}
# A file numbers the lines afresh, so these are compared as replayed.
COLUMNS_WITH_LINE_NUMBERS = {Night: {"stars"}, Change: {"key", "added", "voided"}}


def stored_rows(model):
    """Return a model's rows, with the UUID of whatever each one refers to."""
    left_out = LOCAL_COLUMNS | COLUMNS_WITH_LINE_NUMBERS.get(model, set())
    columns = [
        f"{field.name}__uuid" if field.is_relation else field.name
        for field in model._meta.fields
        if field.name not in left_out
    ]
    return sorted(model.objects.values(*columns), key=repr)


def replayed(night):
    book = load_book(night)
    return {
        "lines": [(line.entry, line.in_force) for line in book.lines],
        "changes": [
            (book.entries_at(change.added), book.entries_at(change.voided))
            for change in night.changes.order_by("version")
        ],
        "stars": starred_hands(book),
    }


def whole_ledger():
    models = set(apps.get_app_config("books").get_models()) - LOCAL_MODELS - {JournalLine}
    rows = {model.__name__: stored_rows(model) for model in models}
    return rows | {"journals": [replayed(night) for night in Night.objects.all()]}


def add_a_night_with_a_leaver():
    buy_ins = [e.BuyIn(name, 20, paid_to="Ana") for name in ("Ana", "Ben", "Di")]
    night = start(*seated(), *buy_ins, DEAL, day="2026-04-03", currency="EUR", chip_value=25)
    for payment in (PlannedPayment("Ana", "Ben", 475), PlannedPayment("Cy", "Ana", 25)):
        payments.pay_on_going_home(night, submission(reloaded(night)), payment, leaver="Ana")
    play(night, e.Leave("Ana"), e.Transfer("Di", "Cy", 9), e.EndGame(e.PotFate.CARRY), CLOSE)
    edit_details(night, round_to=100)
    set_given_up(reloaded(night).night, 1, True)
    payments.pay_debts_in_full(uuid4(), shown(night=night), Q(night=night))


def add_results_that_are_partly_paid():
    night = Night(date=date(2026, 4, 10), currency="GBP", chip_value=0)
    add_past_night(night, e.Results({"Zed": -250, "Ana": 700, "Flo": -450}, unpaid=True))
    pay("Flo", 100)


def test_a_move_by_file_loses_nothing():
    with rolled_back():
        everything.fill()
        add_a_night_with_a_leaver()
        add_results_that_are_partly_paid()
        merging.merge_players(player("Zed"), into=player("Di"))
        players.add_other_name(player("Ben"), "Benny")
        before = whole_ledger()
        content = writer.write_ledger_file(read_ledger())

    importing.import_ledger(reader.read_ledger_file(content.encode()))

    assert whole_ledger() == before
    assert writer.write_ledger_file(read_ledger()) == content
    assert list(audit.find_faults()) == []
