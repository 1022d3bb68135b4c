"""The addresses at which other devices can reach this computer. Nothing here sends a packet."""

import json
import socket
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

EVERYWHERE = "0.0.0.0"
DEFAULT_PORT = 8000
# Nobody can register a name under these, so none can be pointed at us from outside.
_PRIVATE_SUFFIXES = (".local", ".localhost", ".home.arpa", ".internal", ".lan")
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tail")


class Listening(NamedTuple):
    """Where the server listens. It leaves a note of this for `pair` and for its own pages."""

    host: str = EVERYWHERE
    port: int = DEFAULT_PORT

    @property
    def is_everywhere(self) -> bool:
        return self.host in (EVERYWHERE, "::")

    @property
    def origin(self) -> str:
        """The address to give to another device."""
        host = _lan_address() if self.is_everywhere else self.host
        return settings.PUBLIC_URL or f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    @property
    def named_origin(self) -> str | None:
        """An address that stays the same when the router hands out a new number."""
        return None if is_loopback(self.host) else f"http://{_machine_name()}.local:{self.port}"

    def note(self) -> None:
        _note_file().write_text(json.dumps(self))


def listening() -> Listening:
    with suppress(OSError, ValueError, TypeError):
        return Listening(*json.loads(_note_file().read_text()))
    return Listening()


def origin_for_guests(request: HttpRequest) -> str:
    """A number that worked for the host is best. Not every phone can look a name up."""
    requested = f"{request.scheme}://{request.get_host()}"
    address = _as_address(urlsplit(requested).hostname or "")
    if address and not address.is_loopback and not address.is_unspecified:
        return settings.PUBLIC_URL or requested
    return listening().origin


def is_only_local() -> bool:
    """Whether the address for guests is one that only this computer can open."""
    return is_loopback(urlsplit(listening().origin).hostname or "")


def is_loopback(host: str) -> bool:
    address = _as_address(host)
    return address.is_loopback if address else host == "localhost"


def is_our_name(host: str) -> bool:
    ours = ("localhost", _machine_name(), socket.gethostname().lower())
    public = urlsplit(settings.PUBLIC_URL).hostname
    return host in (*ours, public) or host.endswith(_PRIVATE_SUFFIXES) or bool(_as_address(host))


def _as_address(host: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(host.strip("[]"))
    return None


def _machine_name() -> str:
    return socket.gethostname().partition(".")[0].lower()


def _lan_address() -> str:
    """Real adapters before virtual ones, and the ranges that home routers use before others."""
    ranked = [
        (adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS), *_unlikeliness(ip.ip), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return min(ranked)[-1] if ranked else "127.0.0.1"


def _unlikeliness(address: str) -> tuple[bool, bool]:
    return not address.startswith("192.168."), not address.startswith("10.")


def _note_file() -> Path:
    return Path(settings.DATA_DIR) / "listening.json"
