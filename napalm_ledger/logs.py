"""The format of the log file."""

import logging
import re

_SECRET_PATH = re.compile(r"/(pair|watch|group)/[^/\s]+")


class RedactingFormatter(logging.Formatter):
    """Removes pairing codes and guests' tokens from the log, tracebacks included."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_PATH.sub(r"/\1/…", super().format(record))
