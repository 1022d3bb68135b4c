"""Starring a hand."""

from uuid import uuid4

from ..journal.book import Book
from ..models import Night
from .preconditions import HandInForce
from .write import Submission, write_night


def set_star(night: Night, deal: int, is_on: bool, caption: str | None = None) -> Book:
    """Star or unstar the hand dealt on this line. Without a `caption`, it keeps the one it has."""

    def apply(book: Book) -> Book:
        stars = book.night.stars
        old_caption = stars.pop(str(deal), "")
        if is_on:
            stars[str(deal)] = old_caption if caption is None else caption
        book.night.save(update_fields=["stars"])
        return book

    # Setting a star twice does no harm, so its form needs no key of its own.
    return write_night(night, Submission(uuid4(), HandInForce(deal)), apply)
