"""Using pages through Django's test client."""

import html
import re
from uuid import uuid4

from django.test import Client

from napalm_ledger.books.journal.book import current_version
from napalm_ledger.web import pairing


def browser(**options):
    return Client(SERVER_NAME="localhost", **options)


def paired_client():
    client = browser()
    client.post("/pair/", {"code": pairing.new_code()})
    return client


def text_of(response):
    """What a page says, without its markup."""
    inline = re.sub(r"</?(b|span|strong|a)\b[^>]*>", "", response.text)
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", inline)).split())


def url(night, page=""):
    return f"/nights/{night.uuid}/{page}"


def stamped(night, **fields):
    return {"version": current_version(night), "key": uuid4(), **fields}


def submit(client, night, page, **fields):
    return client.post(url(night, page), stamped(night, **fields), follow=True)


def preview(client, night, page, **fields):
    response = client.post(
        url(night, page), stamped(night, **fields), headers={"HX-Request": "true"}
    )
    return text_of(response)
