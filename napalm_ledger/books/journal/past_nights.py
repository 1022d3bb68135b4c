"""Nights known only by their results: typing one in, and rewriting one."""

from typing import Any

from django.db import transaction

from napalm_ledger.engine.entries import Close, Results

from ..models import Import, Night
from . import nights, writing
from .book import Book, reload


@transaction.atomic
def add(night: Night, results: Results) -> Night:
    if not Night.objects.filter(uuid=night.uuid).exists():
        night.came_with = Import.objects.create()
        night.time_zone = Night.objects.host_zone()
    return nights.start(night, [results, Close()])


@transaction.atomic
def rewrite(book: Book, stamp: writing.Stamp, results: Results, **details: Any) -> None:
    writing.check(book := reload(book.night), stamp)
    if results != book.entries[0]:
        writing.correct(book, stamp, writing.Edit(0, 1, [results]))
    nights.edit(book.night, **details)
