"""Serving the app on a socket."""

import errno
import logging
import shutil
import socket
import tempfile
import threading
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

from scorekeeper.errors import Refused

LARGEST_UPLOAD = 50 * 2**20
USUAL_PORT = 8642  # not 5000, which AirPlay holds on macOS
# A browser opens up to six, and macOS allows a program 256 open files in all.
MOST_CONNECTIONS = 120
_IN_MEMORY = 2**20  # bytes of an upload or an answer; more goes through a temporary file
_IN_MEMORY_WITH_NO_DISK = 16 * 2**20  # enough for a phone's photo


def listen(port: int | None, address: str = "127.0.0.1") -> socket.socket:
    """On the port asked for; or else on the usual one, or any that is free."""
    try:
        return socket.create_server((address, USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0, address)
        state = "is busy" if error.errno == errno.EADDRINUSE else "may not be used"
        raise Refused(
            f"Port {port} {state}: choose another with --port, or leave it out."
        ) from error


class _Connection(HTTPChannel):
    def __init__(self, server: Any, *others: Any, **named: Any) -> None:
        """A phone that drops off the Wi-Fi never hangs up, so the longest silent makes way."""
        if len(server.active_channels) >= MOST_CONNECTIONS:
            idle = [other for other in server.active_channels.values() if not other.requests]
            if idle:
                min(idle, key=lambda other: other.last_activity).handle_close()
        super().__init__(server, *others, **named)

    def received(self, data: bytes) -> bool:
        if self.request is None:
            most = _IN_MEMORY if _has_temporary_room() else _IN_MEMORY_WITH_NO_DISK
            self.adj.inbuf_overflow = self.adj.outbuf_overflow = most
        return super().received(data)


def _has_temporary_room() -> bool:
    try:
        return shutil.disk_usage(tempfile.gettempdir()).free > LARGEST_UPLOAD
    except OSError:
        return False


class Server:
    """Runs in the background, since macOS wants the main thread for the camera."""

    def __init__(
        self, app: Flask, listener: socket.socket, largest_upload: int = LARGEST_UPLOAD
    ) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns of every short wait.
        self._channels: dict[int, Any] = {}
        server = create_server(
            app,
            self._channels,
            sockets=[listener.dup()],
            threads=11,  # Three may be held by programs that listen to events.
            recv_bytes=2**16,  # It would read a photo in 8 kB pieces.
            connection_limit=MOST_CONNECTIONS + 10,
            # One that is just too large reaches the app, which can say why it is refused.
            max_request_body_size=largest_upload + LARGEST_UPLOAD,
        )
        assert isinstance(server, BaseWSGIServer)
        self._server: Any = server  # Its published types take `trigger` for an int.
        self._server.channel_class = _Connection
        self._thread = threading.Thread(target=server.run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Waitress's sockets may be closed only by its own loop, which ends when none is left."""
        self._server.task_dispatcher.shutdown(timeout=1)
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
        self._thread.join()
