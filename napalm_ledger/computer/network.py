"""The addresses at which other devices can reach this computer. Nothing here sends a packet."""

import json
import re
import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

from napalm_ledger.engine.refusal import Refusal

EVERYWHERE = "0.0.0.0"
DEFAULT_PORT = 8000
# Nobody can register a name under these, so none can be pointed at us from outside.
_PRIVATE_SUFFIXES = (".local", ".localhost", ".home.arpa", ".internal", ".lan")
# Linux and macOS give an adapter a short name, and Windows a description.
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|cni|podman|vmnet|vmenet|vnic|vbox|bridge1\d\d|u?tun|tap|wg|zt|ppp"
    r"|ipsec|feth)|virtual|hyper-v|vmware|wsl|vpn|tunnel|wireguard|wintun|tailscale|zerotier|nordlynx"
    r"|anyconnect|pangp|fortinet|hamachi|loopback|bluetooth",
    re.IGNORECASE,
)
# Where a computer hands out addresses itself: VirtualBox, Windows' hotspot, and Parallels.
_HOST_ONLY = ("192.168.56.", "192.168.137.", "10.211.55.", "10.37.129.")


class ServerAddress(NamedTuple):
    """Where the server listens. It leaves a note of this for `pair` and for its own pages."""

    host: str = EVERYWHERE
    port: int = DEFAULT_PORT

    @property
    def is_everywhere(self) -> bool:
        return self.host in (EVERYWHERE, "::")

    @property
    def origin(self) -> str:
        """The address to give to another device."""
        return self.origins[0]

    @property
    def origins(self) -> list[str]:
        """Every address that another device might reach, the likeliest first."""
        hosts = _lan_addresses() if self.is_everywhere else [self.host]
        return [settings.PUBLIC_URL] if settings.PUBLIC_URL else list(map(self._at, hosts))

    @property
    def own_origin(self) -> str:
        """For this computer's own browser, whose cookie then outlasts a change of network."""
        return self._at({EVERYWHERE: "127.0.0.1", "::": "::1"}.get(self.host, self.host))

    @property
    def named_origin(self) -> str | None:
        """An address that stays the same when the router hands out a new number."""
        name = f"{_name_on_the_network()}.local"
        return self._at(name) if _is_valid(name) and not is_loopback(self.host) else None

    def _at(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    def note(self) -> None:
        _note_file().write_text(json.dumps(self))


def server_address() -> ServerAddress:
    with suppress(OSError, ValueError, TypeError):
        return ServerAddress(*json.loads(_note_file().read_text()))
    return ServerAddress()


def origin_for_guests(request: HttpRequest) -> str:
    """A number that worked for the host is best. Not every phone can look a name up."""
    requested = f"{request.scheme}://{request.get_host()}"
    address = _as_address(urlsplit(requested).hostname or "")
    if address and not address.is_loopback and not address.is_unspecified:
        return settings.PUBLIC_URL or requested
    return server_address().origin


def require_a_usable_public_url() -> None:
    if settings.PUBLIC_URL and not _is_valid(urlsplit(settings.PUBLIC_URL).netloc):
        raise Refusal(
            f"NAPALM_LEDGER_URL is {settings.PUBLIC_URL}. Its name can have only letters, digits, "
            "hyphens and dots, as in https://napalm.example.com."
        )


def is_only_local() -> bool:
    """Whether the address for guests is one that only this computer can open."""
    return is_loopback(urlsplit(server_address().origin).hostname or "")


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


def _name_on_the_network() -> str:
    """A Mac answers to its LocalHostName, whatever the router has told it that it is called."""
    if sys.platform == "darwin":
        with suppress(OSError, subprocess.SubprocessError):
            asked = ["scutil", "--get", "LocalHostName"]
            return subprocess.check_output(asked, text=True, timeout=3).strip().lower()
    return _machine_name()


def _is_valid(name: str) -> bool:
    """Django refuses a name with an underscore or an accent before we see it."""
    return bool(split_domain_port(name)[0])


def _lan_addresses() -> list[str]:
    """Real adapters before virtual ones, and the ranges that home routers use before others."""
    ranked = [
        (bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)), _unlikeliness(ip.ip), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    ]
    return list(dict.fromkeys(found[-1] for found in sorted(ranked))) or ["127.0.0.1"]


def _unlikeliness(address: str) -> list[bool]:
    usual = [address.startswith(start) for start in ("192.168.", "10.", "172.")]
    return [address.startswith(_HOST_ONLY), *(not is_in for is_in in usual)]


def _note_file() -> Path:
    return Path(settings.DATA_DIR) / "listening.json"
