"""Serving the app on a socket."""

import errno
import logging
import socket
import threading
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.server import BaseWSGIServer, create_server

from scorekeeper.errors import Refused

LARGEST_UPLOAD = 50 * 2**20
USUAL_PORT = 8642  # not 5000, which AirPlay holds on macOS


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


class Server:
    """Runs in the background, since macOS wants the main thread for the camera."""

    def __init__(self, app: Flask, listener: socket.socket) -> None:
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns of every short wait.
        self._channels: dict[int, Any] = {}
        server = create_server(
            app,
            self._channels,
            sockets=[listener.dup()],
            threads=8,
            max_request_body_size=2 * LARGEST_UPLOAD,
        )
        assert isinstance(server, BaseWSGIServer)
        self._server: Any = server  # Its published types take `trigger` for an int.
        self._thread = threading.Thread(target=server.run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        """Waitress's sockets may be closed only by its own loop, which ends when none is left."""
        self._server.task_dispatcher.shutdown(timeout=1)
        self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
        self._thread.join()
