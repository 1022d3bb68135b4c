"""Serving the ledger with waitress."""

import errno
import gc
import logging
import socket
from collections.abc import Callable
from threading import Thread
from typing import TypedDict

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from waitress.server import create_server

from napalm_ledger.engine import limits
from napalm_ledger.engine.refusal import Refusal
from napalm_ledger.exchange.backups import copies

from .awake import keep_awake_during_play
from .network import ServerAddress, save_server_address

logger = logging.getLogger(__name__)


class _ProxyOptions(TypedDict, total=False):
    trusted_proxy: str
    trusted_proxy_headers: set[str]


def bind_port(host: str, port: int) -> socket.socket:
    """Return a socket that listens on the port, or refuse with the reason."""
    if not 0 <= port <= 65535:
        raise Refusal(f"A port is a number up to 65535, not {port}.")
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    # On Windows, SO_REUSEADDR would let two servers share the port.
    reuse_option = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR)
    listener.setsockopt(socket.SOL_SOCKET, reuse_option, 1)
    try:
        listener.bind((host, port))
        listener.listen()
    except OSError as error:
        listener.close()
        if error.errno == errno.EADDRINUSE:
            raise Refusal(
                f"Port {port} is already in use, perhaps by another Napalm Ledger. "
                f"Stop that, or add --port {port + 1}."
            ) from None
        raise Refusal(f"Cannot listen on {host}, port {port}: {error.strerror}.") from None
    return listener


def serve(listener: socket.socket, on_ready: Callable[[ServerAddress], None]) -> None:
    """Start the background threads, call `on_ready`, and answer requests until stopped."""
    proxy_options: _ProxyOptions = {}
    if settings.PUBLIC_URL:  # A reverse proxy on this computer forwards the requests.
        proxy_options = {
            "trusted_proxy": "127.0.0.1",
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
    server = create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=4,
        connection_limit=400,  # Each browser holds several open.
        max_request_body_size=2 * limits.FILE_BYTES,  # The form explains the real limit.
        **proxy_options,
    )
    host, port, *_ipv6_details = listener.getsockname()
    address = ServerAddress(host, port)
    save_server_address(address)
    logger.info("Listening on %s, port %s.", host, port)
    Thread(target=keep_awake_during_play, daemon=True).start()
    Thread(target=copies.check_live_database, daemon=True).start()
    on_ready(address)
    gc.freeze()  # Django's own objects never die, so collections need not walk them.
    server.run()
