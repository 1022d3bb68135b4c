"""Hands that the host has starred. A star is held by the line of its hand's deal."""

from django.db import transaction

from napalm_ledger.engine import story
from napalm_ledger.engine.refusal import Refusal

from ..models import Night
from .book import Book, reload_book, reload_night


def hands_by_deal_line(book: Book) -> dict[int, story.HandStory]:
    return {book.line_numbers[hand.span.start]: hand for hand in story.split_into_hands(book.steps)}


def starred_hands(book: Book) -> dict[story.HandStory, str]:
    """Each with its caption. A hand that is taken back keeps its star, out of sight."""
    stars = book.night.stars
    found = hands_by_deal_line(book).items() if stars else ()
    return {hand: stars[str(line)] for line, hand in found if str(line) in stars}


@transaction.atomic
def set_star(night: Night, deal: int, is_on: bool, caption: str | None = None) -> Book:
    book = reload_book(night)
    if deal not in hands_by_deal_line(book):
        raise Refusal("That hand has been changed or taken back meanwhile. Star it again.")
    was = book.night.stars.pop(str(deal), "")
    if is_on:
        book.night.stars[str(deal)] = was if caption is None else caption
    book.night.save(update_fields=["stars"])
    return book


def follow(before: Book, after: Book) -> None:
    """If a change leaves as many hands as it found, it rewrote them: stars keep their place."""
    old, new = hands_by_deal_line(before), hands_by_deal_line(after)
    if len(old) != len(new) or list(old) == list(new):
        return
    moved = {str(one): str(other) for one, other in zip(old, new, strict=True)}
    stars = reload_night(before.night).stars
    after.night.stars = {moved.get(line, line): caption for line, caption in stars.items()}
    after.night.save(update_fields=["stars"])
