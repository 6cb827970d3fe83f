"""This computer's addresses, read from its interfaces. No packet is sent."""

import re
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

# Tunnels, containers and virtual machines, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|docker|veth|br-|bridge|virbr|vbox|vmnet|lx[cd])"
    r"|vpn|virtual|vmware|hyper-v|wireguard|wintun|tailscale|zerotier|anyconnect|fortinet|pangp",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
_OVERLAY = IPv4Network("100.64.0.0/10")
# The address that Windows, macOS and NetworkManager take for a hotspot, and its adapter's name.
_HOTSPOTS = {
    "192.168.137.1": re.compile(r"direct|hosted|\*", re.IGNORECASE),
    "192.168.2.1": re.compile(r"^bridge"),
    "10.42.0.1": re.compile(r"^(wl|ap)"),
}


class Address(NamedTuple):
    host: str
    adapter: str
    prefix: int

    @property
    def is_loopback(self) -> bool:
        return IPv4Address(self.host).is_loopback

    @property
    def is_hotspot(self) -> bool:
        """Whether it is this computer's own hotspot, whose adapter is a virtual one."""
        return self.host in _HOTSPOTS and bool(_HOTSPOTS[self.host].search(self.adapter))

    @property
    def is_unlikely(self) -> bool:
        """Whether phones on the classroom's Wi-Fi probably cannot reach it."""
        if self.is_hotspot:
            return False
        ip = IPv4Address(self.host)
        is_tunnel = self.prefix > 30 or ip in _OVERLAY or bool(_VIRTUAL.search(self.adapter))
        return is_tunnel or ip.is_link_local or ip.is_loopback

    @property
    def is_wireless(self) -> bool:
        return bool(_WIRELESS.search(self.adapter))


def addresses() -> list[Address]:
    """The likeliest first. IPv4 only: nobody could type another kind from the wall."""
    import ifaddr

    found = {
        ip.ip: Address(ip.ip, adapter.nice_name, ip.network_prefix)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    return sorted(found.values(), key=_rank)


def _rank(address: Address) -> tuple[bool, ...]:
    return address.is_loopback, address.is_unlikely, not address.is_hotspot, not address.is_wireless
