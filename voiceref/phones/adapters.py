"""The laptop's addresses, from its list of adapters. Nothing is sent to find them."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

from voiceref.evening.phones import Adapter
from voiceref.problem import Problem

HOME_NETWORKS = [*map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "100.64.0.0/10"))]
WIRELESS = re.compile(r"^(wl|en0$)|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)
VIRTUAL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|br-|veth|virbr|lx[cd]br|vbox|vmnet|bridge|cni|podman)"
    r"|vpn|virtual|docker|vmware|hyper-v|wsl|tunnel|tailscale|wireguard|zerotier|nordlynx|anyconnect",
    re.IGNORECASE,
)


def listed() -> list[Adapter]:
    """This machine's IPv4 addresses, loopback included."""
    return [
        Adapter(ip.ip, adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]


def ranked(adapters: Iterable[Adapter]) -> tuple[Adapter, ...]:
    """Those that another device might reach, the likeliest first."""
    outward = (adapter for adapter in adapters if not IPv4Address(adapter.address).is_loopback)
    return tuple(sorted(outward, key=_unlikeliness))


def _unlikeliness(adapter: Adapter) -> tuple[bool, bool, bool, int]:
    address = IPv4Address(adapter.address)
    network = next((n for n, block in enumerate(HOME_NETWORKS) if address in block), len(HOME_NETWORKS))
    return (
        address.is_link_local,  # what an adapter with no network gives itself
        bool(VIRTUAL.search(adapter.name)),
        not WIRELESS.search(adapter.name),
        network,
    )


def likeliest(adapters: Iterable[Adapter]) -> str | None:
    """A real adapter's address on a home network. Any other reaches no phone, or the whole internet."""
    for adapter in ranked(adapters):
        is_at_home = any(IPv4Address(adapter.address) in network for network in HOME_NETWORKS)
        if is_at_home and not VIRTUAL.search(adapter.name):
            return adapter.address
    return None


def chosen(wanted: str | None, adapters: list[Adapter]) -> str:
    """The address to listen on. Raises Problem for one that is not this machine's, or if none will do."""
    if wanted is None:
        if best := likeliest(adapters):
            return best
        raise Problem("no_network_for_phones")
    if wanted not in (adapter.address for adapter in adapters):
        known = ", ".join(f"{adapter.address} ({adapter.name})" for adapter in ranked(adapters) or adapters)
        raise Problem("not_our_address", address=wanted, choices=known)
    return wanted
