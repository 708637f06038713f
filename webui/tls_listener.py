"""The way in over HTTPS, which is open only while a camera or a remote is paired or awaited."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from flask import Flask

from scorekeeper.errors import Refused
from scorekeeper.session.devices import SECURE_ROLES, DeviceRole, Devices
from webui.lan_listener import chosen_address
from webui.server import listen

if TYPE_CHECKING:
    from webui.tls_server import TlsServer

USUAL_PORT = 8643
_LINGERS_FOR = 10.0  # seconds, so that an unpaired phone hears of it and turns its camera off


class TlsListener:
    def __init__(
        self, devices: Devices, certificate: Path, addresses: Callable[[], list[str]]
    ) -> None:
        self._devices, self._certificate, self._addresses = devices, certificate, addresses
        self._lock = threading.RLock()
        self._app: Flask | None = None
        self._server: TlsServer | None = None
        self._needed_at = 0.0

    @property
    def is_open(self) -> bool:
        with self._lock:
            return self._server is not None

    def lead_to(self, app: Flask) -> None:
        self._app = app
        self.tend()

    def offer(self, role: DeviceRole, address: str | None = None) -> None:
        """Make a pairing code, to be used on that address, or the one in use, or the likeliest."""
        with self._lock:
            known, port = self._devices.https or (None, None)
            address = chosen_address(self._addresses(), address, known)
            if self._server is None or address != known:
                self._stop()
                self._listen(address, port if address == known else None, may_move=True)
            self._devices.offer(role)

    def tend(self) -> None:
        """Listen again where paired devices will come back to, or stop if none is left."""
        with self._lock:
            if self._server and not self._server.ready:  # cheroot gives up on an odd socket error.
                self._stop()
            if self._devices.paired(*SECURE_ROLES) or self._devices.codes(secure=True):
                self._needed_at, known = time.monotonic(), self._devices.https
                with suppress(Refused, OSError):  # The Wi-Fi may be back by the next round.
                    if self._app and not self._server and known and known[0] in self._addresses():
                        self._listen(*known, may_move=False)
            elif time.monotonic() - self._needed_at > _LINGERS_FOR:
                self._stop()

    def close(self) -> None:
        """Stop for good. The pairings are kept for a restart."""
        with self._lock:
            self._app = None
            self._stop()

    def _stop(self) -> None:
        if self._server:
            self._server.close()
        self._server = None

    def _listen(self, address: str, port: int | None, may_move: bool) -> None:
        # Most starts need neither, and they load slowly.
        from webui.certificate import tls_context
        from webui.tls_server import TlsServer

        assert self._app
        context = tls_context(self._certificate, address)
        for one in (port or USUAL_PORT, 0)[: 1 + may_move]:
            with suppress(Refused), listen(one, address) as listener:
                self._devices.move_https(*listener.getsockname())
                self._server = TlsServer(self._app, listener, context)
                return
        raise Refused(f"A phone cannot be let in at {address}: check the network.")
