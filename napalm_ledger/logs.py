import logging
import re

_SECRET_PATH = re.compile(r"/(pair|watch|group)/[^/\s]+")


class DiscreetFormatter(logging.Formatter):
    """Keeps pairing codes and watching links out of the log, tracebacks included."""

    def format(self, record: logging.LogRecord) -> str:
        return _SECRET_PATH.sub(r"/\1/…", super().format(record))
