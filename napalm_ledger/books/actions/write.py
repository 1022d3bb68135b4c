"""The one path by which a night is written to."""

from collections.abc import Callable
from typing import NamedTuple
from uuid import UUID

from django.db import transaction

from ..journal.book import Book, reload_book
from ..models import Change, Night, UsedKey
from . import derived
from .preconditions import Precondition


class Submission(NamedTuple):
    """What comes with every write, so that it is neither repeated nor stale."""

    key: UUID  # The idempotency key: a second write with the same one does nothing.
    precondition: Precondition


@transaction.atomic  # It begins with BEGIN IMMEDIATE, which takes the database's write lock.
def write_night(night: Night, submission: Submission, apply: Callable[[Book], Book]) -> Book:
    """Lock and reload a night, check the submission, apply a write, and refresh what is derived.

    `apply` is given the night as it is now. It stores its write, and returns the night as that
    leaves it. If anything raises a `Refusal`, nothing is stored.
    """
    before = reload_book(night)
    if is_key_used(night, submission.key):
        return before
    submission.precondition.check(before)

    after = apply(before)
    if after.version == before.version:  # It made no change, which would have kept the key.
        UsedKey.objects.get_or_create(night=after.night, key=submission.key)
    derived.refresh(after)
    return after


def is_key_used(night: Night, key: UUID) -> bool:
    made_a_change = Change.objects.filter(night=night, key=key).exists()
    return made_a_change or UsedKey.objects.filter(night=night, key=key).exists()
