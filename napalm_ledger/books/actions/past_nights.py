"""Nights known only by their results: typing one in, and rewriting one."""

from typing import Any

from django.db import transaction

from napalm_ledger.engine.entries import Close, Results

from ..journal import writing
from ..journal.book import Book, reload_book
from ..models import Import, Night
from . import nights


@transaction.atomic
def add_past_night(night: Night, results: Results) -> Night:
    if not Night.objects.filter(uuid=night.uuid).exists():
        night.came_with = Import.objects.create()
        night.time_zone = Night.objects.host_zone()
    return nights.start_night(night, [results, Close()])


@transaction.atomic
def edit_past_night(book: Book, stamp: writing.Stamp, results: Results, **details: Any) -> None:
    writing.check(book := reload_book(book.night), stamp)
    if results != book.entries[0]:
        writing.correct(book, stamp, writing.Edit(0, 1, [results]))
    nights.edit_night(book.night, **details)
