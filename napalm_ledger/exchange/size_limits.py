"""Limits on the size of a file. A ledger can outgrow them, so a command can lift them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from napalm_ledger.engine.refusal import Refusal

_lifted = ContextVar("lifted", default=False)


@contextmanager
def limits_lifted(is_lifted: bool = True) -> Iterator[None]:
    token = _lifted.set(is_lifted)
    try:
        yield
    finally:
        _lifted.reset(token)


def require(is_within: bool, otherwise: str) -> None:
    if not (is_within or _lifted.get()):
        raise Refusal(f"{otherwise} If you trust it, `napalm-ledger import --no-limits` reads it.")


def require_count(count: int, limit: int, whose: str, noun: str) -> None:
    require(count <= limit, f"{whose} has more than the limit of {limit:,} {noun}.")
