"""Nights in the database."""

from contextlib import contextmanager
from datetime import date
from uuid import uuid4

from django.db import transaction

from napalm_ledger.books.actions import nights, payments
from napalm_ledger.books.journal import writing
from napalm_ledger.books.journal.book import load_book
from napalm_ledger.books.models import Debt, Night, Player
from napalm_ledger.engine import entries as e
from napalm_ledger.engine.settle import PlannedPayment

from .tables import CLOSE


@contextmanager
def rolled_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def stamp(book):
    return writing.Stamp(book.version, uuid4())


def reloaded(night):
    return load_book(Night.objects.get(pk=night.pk))


def start(*entries, day="2026-03-06", **details):
    """A night set up with its first game, and then played an entry at a time."""
    games = (at for at, entry in enumerate(entries, 1) if isinstance(entry, e.StartGame))
    set_up = next(games, 1)
    details = {"currency": "USD", "chip_value": 100} | details
    night = nights.start_night(Night(date=date.fromisoformat(day), **details), entries[:set_up])
    return play(night, *entries[set_up:])


def play(night, *entries):
    book = reloaded(night)
    for entry in entries:
        book = writing.record(book, stamp(book), [entry])
    return reloaded(night).night


def ending_at(nets, **details):
    """A closed night with these nets, made by transfers."""
    first, *others = nets
    moves = [
        e.Transfer(first, name, nets[name])
        if nets[name] > 0
        else e.Transfer(name, first, -nets[name])
        for name in others
        if nets[name]
    ]
    return start(*map(e.Join, nets), *moves, CLOSE, **details)


def undo(night):
    book = reloaded(night)
    return writing.undo(book, stamp(book))


def redo(night):
    book = reloaded(night)
    return writing.redo(book, stamp(book))


def change(night, old, *new):
    """Correct the first entry that equals the old one."""
    book = reloaded(night)
    at = book.entries.index(old)
    return writing.correct(book, stamp(book), writing.Edit(at, at + 1, new))


def player(name):
    return Player.objects.get(name=name)


def square_up(night, payer, payee, amount):
    payments.pay_outside_the_plan(uuid4(), night, PlannedPayment(payer, payee, amount))


def due():
    return [(debt.payer.name, debt.payee.name, debt.unpaid) for debt in Debt.objects.due()]


def pay(payer, amount=None, kind="paid"):
    """Pay part or all of this player's first unpaid line."""
    debt = Debt.objects.due().filter(payer__name=payer).first()
    payments.pay_debt(uuid4(), debt.uuid, amount or debt.unpaid, kind)
