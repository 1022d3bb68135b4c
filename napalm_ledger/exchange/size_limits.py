"""Limits on the size of a file. A ledger can outgrow them, so a command can lift them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from napalm_ledger.engine.refusal import Refusal

_are_lifted = ContextVar("size_limits_are_lifted", default=False)


@contextmanager
def limits_lifted(is_lifted: bool = True) -> Iterator[None]:
    """Within the block, let `require` and `require_count` pass whatever the size."""
    token = _are_lifted.set(is_lifted)
    try:
        yield
    finally:
        _are_lifted.reset(token)


def require(is_within_limit: bool, message: str) -> None:
    """Refuse with the message, and with how to lift the limits, unless they are lifted."""
    if not is_within_limit and not _are_lifted.get():
        raise Refusal(f"{message} If you trust it, `napalm-ledger import --no-limits` reads it.")


def require_count(count: int, limit: int, subject: str, plural_noun: str) -> None:
    """Refuse too many of something, as in "The sheet has more than the limit of 500 rows"."""
    if count > limit:
        require(False, f"{subject} has more than the limit of {limit:,} {plural_noun}.")
