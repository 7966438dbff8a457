"""The addresses at which a phone might reach this computer."""

import ipaddress
import re

import ifaddr

# Containers, virtual machines and VPNs, none of which a phone on the Wi-Fi can reach.
_VIRTUAL_ADAPTER = re.compile(
    r"docker|veth|virbr|^br-|vmnet|vmware|vbox|virtual|hyper-v|tun|tap|^wg|vpn|tailscale"
)
_HOME_NETWORKS = ipaddress.ip_network("192.168.0.0/16")


def local_addresses() -> list[str]:
    """This computer's IPv4 addresses, likeliest first. It asks the system and sends nothing."""
    try:
        adapters = ifaddr.get_adapters()
    except OSError:  # as on some Windows computers
        return []
    ranked = []
    for adapter in adapters:
        virtual = bool(_VIRTUAL_ADAPTER.search(adapter.nice_name.lower()))
        for assigned in adapter.ips:
            if isinstance(assigned.ip, str):
                address = ipaddress.ip_address(assigned.ip)
                if not (address.is_loopback or address.is_link_local):
                    ranked.append(
                        (virtual, not address.is_private, address not in _HOME_NETWORKS, assigned.ip)
                    )
    return [entry[-1] for entry in sorted(ranked)]
