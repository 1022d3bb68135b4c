"""The format of the log file."""

import logging
import re

_SECRET_PATH = re.compile(r"/(pair|watch|group)/[^/\s]+")
# A mistyped link still holds its secret: a token of 22 characters, or a pairing code of 26.
_SECRET_SEGMENT = re.compile(r"/([\w-]{22}|[A-Z0-9]{26})(?![\w-])")


class RedactingFormatter(logging.Formatter):
    """Removes pairing codes and guests' tokens from the log, tracebacks included."""

    def format(self, record: logging.LogRecord) -> str:
        text = _SECRET_PATH.sub(r"/\1/…", super().format(record))
        return _SECRET_SEGMENT.sub("/…", text)
