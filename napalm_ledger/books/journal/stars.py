"""Hands that the host has starred. A star is held by the line of its hand's deal."""

from napalm_ledger.engine import story

from .book import Book


def hands_by_deal_line(book: Book) -> dict[int, story.HandStory]:
    hands = story.split_into_hands(book.steps)
    return {book.line_numbers[hand.span.start]: hand for hand in hands}


def starred_hands(book: Book) -> dict[story.HandStory, str]:
    """Return each starred hand with its caption.

    A hand that is taken back keeps its star out of sight, in case it is put back.
    """
    stars = book.night.stars
    if not stars:
        return {}
    hands = hands_by_deal_line(book)
    return {hand: stars[str(line)] for line, hand in hands.items() if str(line) in stars}
