"""Hands that the host has starred. A star is held by the line of its hand's deal."""

from django.db import transaction

from napalm_ledger.engine import story
from napalm_ledger.engine.refusal import Refusal

from ..models import Night
from .book import Book, as_stored, reload


def deals(book: Book) -> dict[int, story.HandStory]:
    return {book.numbers[hand.span.start]: hand for hand in story.split_into_hands(book.steps)}


def starred(book: Book) -> dict[story.HandStory, str]:
    """Each with its caption. A hand that is taken back keeps its star, out of sight."""
    stars = book.night.stars
    found = deals(book).items() if stars else ()
    return {hand: stars[str(line)] for line, hand in found if str(line) in stars}


@transaction.atomic
def set_star(night: Night, deal: int, is_on: bool, caption: str | None = None) -> Book:
    book = reload(night)
    if deal not in deals(book):
        raise Refusal("That hand has been changed or taken back meanwhile. Star it again.")
    was = book.night.stars.pop(str(deal), "")
    if is_on:
        book.night.stars[str(deal)] = was if caption is None else caption
    book.night.save(update_fields=["stars"])
    return book


def follow(before: Book, after: Book) -> None:
    """If a change leaves as many hands as it found, it rewrote them: stars keep their place."""
    old, new = deals(before), deals(after)
    if len(old) != len(new) or list(old) == list(new):
        return
    moved = {str(one): str(other) for one, other in zip(old, new, strict=True)}
    stars = as_stored(before.night).stars
    after.night.stars = {moved.get(line, line): caption for line, caption in stars.items()}
    after.night.save(update_fields=["stars"])
