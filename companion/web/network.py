"""Where to listen."""

import os
import re
import socket
from ipaddress import IPv4Address

import ifaddr

from companion.common.errors import InputError
from companion.common.messages import translatable

SETTING = "BAKUREF_LISTEN"
USUAL_PORT = 8460
_LOOPBACK = IPv4Address("127.0.0.1")
_VIRTUAL = re.compile(
    r"^(br-|docker|tailscale|u?tun|vbox|veth|virbr|vmnet|wg|zt)|hyper-v|virtual|vmware|vpn", re.I
)


def home_addresses() -> list[IPv4Address]:
    """This computer's, the likeliest to reach a phone first, and none that the internet can reach."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), address.packed[0] != 192, address)
        for adapter in ifaddr.get_adapters()
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if not (address.is_global or address.is_loopback or address.is_link_local or address.is_unspecified)
    ]
    return list(dict.fromkeys(address for *_, address in sorted(found)))


def listen(ports_on: int, *, for_others: bool) -> list[socket.socket]:
    """On each address, `ports_on` from the first port. On loopback too, unless it is only `for_others`."""
    addresses, port = _chosen()
    addresses = addresses or [*home_addresses(), *[_LOOPBACK] * (not for_others)]
    if not addresses:
        raise InputError(
            translatable("This computer is on no home network. Join the same Wi-Fi as the phone.")
        )
    ports = (USUAL_PORT + ports_on, 0) if port is None else (port and port + ports_on,)
    listeners, trouble = [], ""
    for address in addresses:
        for each in ports:
            try:
                listeners.append(socket.create_server((str(address), each)))
                break
            except OSError as error:
                trouble = f"Cannot listen on {address}:{each}: {os.strerror(error.errno or 0)}"
    if not listeners:
        raise InputError(
            translatable(
                "{trouble}. Is another Bakuref running? {setting} sets the address and port.",
                trouble=trouble,
                setting=SETTING,
            )
        )
    return listeners


def _chosen() -> tuple[list[IPv4Address], int | None]:
    host, colon, port = (typed := os.environ.get(SETTING, "").strip()).partition(":")
    try:
        addresses = [IPv4Address(host)] if host else []
        if (colon and not 0 <= int(port) < 65535) or any(each.is_unspecified for each in addresses):
            raise ValueError
    except ValueError:
        cause = "is not one of this computer's addresses, such as 192.168.1.5, 192.168.1.5:8460 or :8460"
        raise InputError(f"{SETTING}: {typed!r} {cause}") from None
    return addresses, int(port) if colon else None
