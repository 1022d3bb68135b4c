"""Which reverse proxy to believe about who is visiting.

waitress can do this too, but for one address only, and a container's proxy has no fixed one.
"""

from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_network
from typing import NamedTuple

from django.conf import settings

from napalm_ledger.engine.refusal import Refusal

from .network import parse_ip


class ProxySettings(NamedTuple):
    networks: list[IPv4Network | IPv6Network]
    hops: int  # How many entries the proxies add to X-Forwarded-For.

    def trusts(self, peer: str) -> bool:
        """Whether a connection from this address is the proxy's."""
        ip = parse_ip(peer)
        if isinstance(ip, IPv6Address) and ip.ipv4_mapped:
            ip = ip.ipv4_mapped
        return ip is not None and any(ip in network for network in self.networks)

    def visitor_in(self, forwarded_for: str) -> str | None:
        """Return the address that the first proxy added. Any before it, the visitor made up."""
        added_by_proxies = forwarded_for.split(",")[-self.hops :]
        ip = parse_ip(added_by_proxies[0].strip())
        return str(ip) if ip else None


def read_settings() -> ProxySettings:
    """Parse the two settings, or refuse with what is wrong."""
    try:
        networks = [ip_network(part.strip(), strict=False) for part in settings.PROXY.split(",")]
    except ValueError:
        raise Refusal(
            f"NAPALM_LEDGER_PROXY is {settings.PROXY}. It takes IP addresses or ranges, with "
            "commas between them, as in 127.0.0.1,172.16.0.0/12."
        ) from None
    if not settings.PROXY_HOPS.isdecimal() or int(settings.PROXY_HOPS) < 1:
        raise Refusal(f"NAPALM_LEDGER_PROXY_HOPS is {settings.PROXY_HOPS}. It must be 1 or more.")
    return ProxySettings(networks, int(settings.PROXY_HOPS))
