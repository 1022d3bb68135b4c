"""Taking in a file of either kind."""

from typing import IO

from napalm_ledger.engine import limits
from napalm_ledger.engine.refusal import Refusal


def read_within_limit(file: IO[bytes]) -> bytes:
    content = file.read(limits.FILE_BYTES + 1)
    if len(content) > limits.FILE_BYTES:
        raise Refusal(f"The file is larger than the limit of {limits.FILE_BYTES >> 20} MB.")
    if not content.strip():
        raise Refusal("The file is empty.")
    return content


def is_ledger_file(name: str, content: bytes) -> bool:
    """Whether it is JSON, in any encoding, rather than a sheet."""
    opening = content[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n")
    return opening.startswith(b"{") or name.lower().endswith(".json")
