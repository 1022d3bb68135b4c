"""A stand-in for bad wifi: a proxy on loopback that loses or delays what a test tells it to."""

import time
from contextlib import suppress
from http.client import HTTPConnection, HTTPException
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from typing import NamedTuple

from .chromium import HOST


class Fault(NamedTuple):
    loses_request: bool = False
    loses_reply: bool = False
    delays_request: float = 0  # In seconds.
    delays_reply: float = 0


FINE, DOWN, REPLY_LOST = Fault(), Fault(loses_request=True), Fault(loses_reply=True)


class Wifi(ThreadingHTTPServer):
    """Set `fault` to a `Fault`, or to a function from a request's method and path to one."""

    request_queue_size = 64

    def __init__(self, ledger):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.ledger, self.fault = ledger, FINE
        self.relayed = []  # The method and path of each request that the ledger has answered.
        self.origin = f"http://{HOST}:{self.server_port}"
        Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()

    def spoil_saves(self, *faults):
        """One fault for each of the next POSTs. The last goes on."""
        left = list(faults)

        def fault(method, _):
            return FINE if method != "POST" else left.pop(0) if left[1:] else left[0]

        self.fault = fault


class _Relay(BaseHTTPRequestHandler):
    def do_GET(self):
        wifi = self.server
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        fault = wifi.fault(self.command, self.path) if callable(wifi.fault) else wifi.fault
        time.sleep(fault.delays_request)
        if fault.loses_request:
            return
        with suppress(OSError, HTTPException):
            ledger = HTTPConnection("127.0.0.1", wifi.ledger.port, timeout=30)
            ledger.request(self.command, self.path, body, dict(self.headers))
            reply = ledger.getresponse()
            content = reply.read()
            ledger.close()
            wifi.relayed.append((self.command, self.path))
            time.sleep(fault.delays_reply)
            if not fault.loses_reply:
                self.send_response_only(reply.status)
                for name, value in reply.getheaders():
                    if name.lower() not in ("transfer-encoding", "connection"):
                        self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

    do_POST = do_GET  # noqa: N815
