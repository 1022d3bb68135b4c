"""Static files, under an address that changes at each start.

So a page never meets a script or a style that its browser cached before an upgrade.
"""

import re
import time

from django.contrib.staticfiles.storage import StaticFilesStorage
from django.http import HttpRequest, HttpResponseBase
from whitenoise.middleware import WhiteNoiseMiddleware

_START_TIMESTAMP = int(time.time())


class VersionedStaticStorage(StaticFilesStorage):
    """Puts the server's start time into each URL, as in `/static/1767225600/css/base.css`."""

    def url(self, name: str | None) -> str:
        return super().url(f"{_START_TIMESTAMP}/{name}")


class VersionedStaticMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    """Serves a static file, whatever start time its URL has."""

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        request.path_info = re.sub(r"^/static/\d+/", "/static/", request.path_info)
        if etag := request.META.get("HTTP_IF_NONE_MATCH"):
            # GZipMiddleware marks an ETag as weak, and WhiteNoise would then not recognise it.
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")
        response: HttpResponseBase = super().__call__(request)
        return response
