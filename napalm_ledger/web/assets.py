"""Static files, under an address that changes at each start.

So a page never meets a script or a style that its browser cached before an upgrade.
"""

import re
from time import time
from typing import Any

from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest
from whitenoise.middleware import WhiteNoiseMiddleware

_STARTED = int(time())


class Storage(StaticFilesStorage):
    def url(self, name: str | None) -> str:
        return super().url(f"{_STARTED}/{name}")


class Middleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __call__(self, request: HttpRequest) -> Any:
        request.path_info = re.sub(r"^/static/\d+/", "/static/", request.path_info)
        if tag := request.META.get("HTTP_IF_NONE_MATCH"):
            # Compression marks a tag as weak, and WhiteNoise would not know it again.
            request.META["HTTP_IF_NONE_MATCH"] = tag.removeprefix("W/")
        return super().__call__(request)
