"""The way in from the local network, which is shut until the host invites phones."""

import ipaddress
import re
import threading
from collections.abc import Callable
from contextlib import suppress

import ifaddr
from flask import Flask

from scorekeeper.errors import Refused
from scorekeeper.session.devices import Devices
from scorekeeper.session.guests import Guests
from webui.server import Server, listen

_VIRTUAL = re.compile(
    r"docker|veth|br-|bridge|virbr|vmnet|vbox|virtual|vmware|tun|tap|wg|vpn|tailscale", re.I
)
# RFC 6598. Some routers and shared buildings hand these out, but so do overlay networks.
_SHARED = ipaddress.IPv4Network("100.64.0.0/10")


def local_addresses() -> list[str]:
    """This machine's addresses on private networks, the likeliest to be the home's first."""
    ranked = [
        (
            bool(_VIRTUAL.search(adapter.nice_name)),
            ipaddress.IPv4Address(ip.ip) in _SHARED,
            not ip.ip.startswith("192.168."),
            ip.ip,
        )
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and _is_local(ipaddress.IPv4Address(ip.ip))
    ]
    return list(dict.fromkeys(address for *_, address in sorted(ranked)))


def _is_local(address: ipaddress.IPv4Address) -> bool:
    is_private = address.is_private or address in _SHARED
    return is_private and not (address.is_loopback or address.is_link_local)


def chosen_address(addresses: list[str], asked: str | None, in_use: str | None) -> str:
    """Return the address asked for; or else the one in use, or the likeliest."""
    if not addresses:
        raise Refused("This computer is on no local network: join the phones' Wi-Fi first.")
    if asked not in (None, *addresses):
        raise Refused("This computer has no such address.")
    return asked or (in_use if in_use and in_use in addresses else addresses[0])


class LanListener:
    def __init__(
        self, guests: Guests, devices: Devices, addresses: Callable[[], list[str]]
    ) -> None:
        self._guests, self._devices, self.addresses = guests, devices, addresses
        self._lock = threading.RLock()
        self._app: Flask | None = None
        self._server: Server | None = None

    def lead_to(self, app: Flask) -> None:
        """An invitation that outlasted a restart goes on, if its address can be had again."""
        self._app = app
        if invitation := self._guests.invitation:
            with suppress(Refused):
                self._listen(invitation.address, invitation.port)
            if self._server is None:
                self.withdraw()

    def open(self, address: str | None = None) -> None:
        """On that address; or else on the one in use, or the likeliest."""
        with self._lock:
            invitation = self._guests.invitation
            in_use = invitation.address if invitation else None
            address = chosen_address(self.addresses(), address, in_use)
            if invitation and address == in_use:
                self._guests.invite(invitation.address, invitation.port)
            else:
                self.withdraw()
                self._listen(address, None)

    def withdraw(self) -> None:
        with self._lock:
            self.close()
            self._guests.withdraw()
            self._devices.revoke_all("tv")  # They come in by the same port.

    def close(self) -> None:
        """Stops listening, but keeps the invitation for a restart."""
        with self._lock:
            if self._server:
                self._server.close()
            self._server = None

    def _listen(self, address: str, port: int | None) -> None:
        assert self._app
        try:
            listener = listen(port, address)
        except Refused as error:
            raise Refused(f"Phones cannot be let in at {address}: check the network.") from error
        with listener:
            self._guests.invite(*listener.getsockname())
            self._server = Server(self._app, listener)
