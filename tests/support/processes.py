"""The real command in a process of its own, and a plain HTTP client for it. All on loopback."""

import json
import os
import re
import subprocess
import sys
from http.client import HTTPConnection
from http.cookies import SimpleCookie
from urllib.parse import urlencode
from uuid import uuid4

from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from napalm_ledger.exchange.ledger_file.entries import write_entry

from . import ROOT
from .forks import CAN_FORK, Fork

MANAGE_PY = [sys.executable, ROOT / "manage.py"]


def ledger_file(*entries, **details):
    night = {"id": str(uuid4()), "date": "2026-03-06", "currency": "USD", "chip_value": "0.25"}
    night |= details | {"entries": [write_entry(entry, "USD") for entry in entries]}
    return {"format": "napalm-ledger/1", "nights": [night]}


def refusal(done):
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


class Ledger:
    def __init__(self, folder, program=MANAGE_PY, cwd=ROOT, *, forks=False):
        self.folder, self.program = folder, list(program)
        self.forks = forks and CAN_FORK
        self.options = {"env": os.environ | {"NAPALM_LEDGER_DATA": str(folder)}, "cwd": cwd}
        self.options["env"].pop("PYTHONDONTWRITEBYTECODE", None)  # Or each start compiles afresh.
        self.process, self.port = None, 0
        # A paired device's. With them, a running server stands in for commands.
        self.cookies = None

    def run(self, *arguments):
        process = self._start(arguments, stderr=subprocess.PIPE)
        stdout, stderr = process.communicate()
        return subprocess.CompletedProcess(arguments, process.returncode, stdout, stderr)

    def output(self, *arguments):
        done = self.run(*arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def add_night(self, *entries, **details):
        """Import a night, and give the path of its page."""
        data, file = ledger_file(*entries, **details), self.folder.parent / "night.json"
        file.write_text(json.dumps(data))
        if self.process and self.cookies:
            assert self.client().upload("/data/import/", file, confirm="yes")[0] == 302
        else:
            self.output("import", file)
        return f"/nights/{data['nights'][0]['id']}/"

    def nights(self):
        if self.process and self.cookies:
            return json.loads(self.client().get("/data/ledger.json")[1])["nights"]
        return json.loads(self.output("export"))["nights"]

    def serve(self, *command, **pipes):
        """On a free port the first time, and on the same one after that."""
        self.process = self._start([*command, "--host", "127.0.0.1", "--port", self.port], **pipes)
        self.printed = ""
        while "Ctrl+C" not in self.printed:
            line = self.process.stdout.readline()
            assert line, "The server stopped before it was listening."
            self.printed += line
        port, self.pairing_path = re.search(r":(\d+)(/pair/\S+)", self.printed).groups()
        self.port = self.port or int(port)  # Behind a proxy, the link has the proxy's port.
        return self

    def stop(self, *, kill=False):
        if self.process:
            self.process.kill() if kill else self.process.terminate()
            self.process.communicate()
            self.process = None

    def client(self):
        client = Http(self.port)
        client.cookies.update(self.cookies)
        return client

    def paired(self):
        client = Http(self.port)
        client.get(self.pairing_path)
        assert client.post(self.pairing_path)[0] == 302
        return client

    def _start(self, arguments, **pipes):
        arguments = [str(argument) for argument in arguments]
        # Another program, or a limit on its memory or its files, needs a new Python.
        if self.forks and self.program == MANAGE_PY and "preexec_fn" not in self.options:
            return Fork(arguments, **pipes, **self.options)
        pipes |= {"stdout": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.Popen([*self.program, *arguments], **pipes, **self.options)


class Http:
    def __init__(self, port, headers=()):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self.cookies, self.headers = SimpleCookie(), dict(headers)
        self.reply_headers = None  # Of the latest reply.

    def get(self, path):
        return self._ask("GET", path)

    def post(self, path, **fields):
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"].value
        return self._ask("POST", path, urlencode(fields, doseq=True).encode())

    def hidden_field(self, path, name):
        """Read a hidden field of a page's form, such as its version or its fingerprint."""
        page = self.get(path)[1].decode()
        return re.search(f'name="{name}" value="([^"]*)"', page)[1]

    def post_json(self, path, data):
        self.headers["X-CSRFToken"] = self.cookies["csrftoken"].value
        return self._ask("POST", path, json.dumps(data).encode(), "application/json")

    def upload(self, path, file, **fields):
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"].value
        with file.open("rb") as opened:
            body = encode_multipart(BOUNDARY, fields | {"file": opened})
        return self._ask("POST", path, body, MULTIPART_CONTENT)

    def _ask(self, method, path, body=None, content_type="application/x-www-form-urlencoded"):
        headers = self.headers | {
            "Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items()),
            "Content-Type": content_type,
        }
        try:
            self.connection.request(method, path, body, headers)
            reply = self.connection.getresponse()
            content = reply.read()
        except Exception:
            self.connection.close()  # The next request opens it afresh.
            raise
        self.reply_headers = reply.headers
        for cookie in reply.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return reply.status, content
