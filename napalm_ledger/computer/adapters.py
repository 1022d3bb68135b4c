"""This computer's IPv4 addresses, ranked by how likely a tablet is to reach each."""

import re
from typing import NamedTuple

import ifaddr

# Linux and macOS give an adapter a short name, and Windows a description.
_VIRTUAL_ADAPTER = re.compile(
    r"^(docker|br-|veth|virbr|lxc|lxd|cni|podman|vmnet|vmenet|vnic|vbox|bridge1\d\d|u?tun|tap|wg|zt|ppp"
    r"|ipsec|feth)|virtual|hyper-v|vmware|wsl|vpn|tunnel|wireguard|wintun|tailscale|zerotier|nordlynx"
    r"|anyconnect|pangp|fortinet|hamachi|loopback|bluetooth",
    re.IGNORECASE,
)
# Loopback, and what a computer gives itself when no router answers.
_UNREACHABLE_RANGES = ("127.", "169.254.")
# Where a computer hands out addresses itself: VirtualBox, Windows' hotspot, and Parallels.
_HOST_ONLY_RANGES = ("192.168.56.", "192.168.137.", "10.211.55.", "10.37.129.")
# What home routers hand out, the most common first.
_HOME_RANGES = ("192.168.", "10.", "172.")


class _Candidate(NamedTuple):
    """An address, with the fields in the order that sorts the likeliest first."""

    is_virtual: bool
    is_host_only: bool
    range_rank: int
    address: str


def lan_addresses() -> list[str]:
    """Return the addresses, the likeliest first. With no network, that is loopback alone."""
    candidates = []
    for adapter in ifaddr.get_adapters():
        for address in _reachable_addresses(adapter):
            candidate = _Candidate(
                is_virtual=bool(_VIRTUAL_ADAPTER.search(adapter.nice_name)),
                is_host_only=address.startswith(_HOST_ONLY_RANGES),
                range_rank=_range_rank(address),
                address=address,
            )
            candidates.append(candidate)
    if not candidates:
        return ["127.0.0.1"]
    ranked = [candidate.address for candidate in sorted(candidates)]
    return list(dict.fromkeys(ranked))  # Two adapters may share an address.


def _reachable_addresses(adapter: ifaddr.Adapter) -> list[str]:
    ipv4_addresses = [ip.ip for ip in adapter.ips if isinstance(ip.ip, str)]  # IPv6 is a tuple.
    return [address for address in ipv4_addresses if not address.startswith(_UNREACHABLE_RANGES)]


def _range_rank(address: str) -> int:
    for rank, prefix in enumerate(_HOME_RANGES):
        if address.startswith(prefix):
            return rank
    return len(_HOME_RANGES)
