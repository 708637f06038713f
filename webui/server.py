"""Serving the app on loopback."""

import errno
import logging
import socket
import threading

from flask import Flask
from waitress.server import create_server

from scorekeeper.errors import Refused
from webui.app import LARGEST_UPLOAD

_USUAL_PORT = 8642  # not 5000, which AirPlay holds on macOS


def listen(port: int | None) -> socket.socket:
    """On the port asked for; or else on the usual one, or any that is free."""
    try:
        return socket.create_server(("127.0.0.1", _USUAL_PORT if port is None else port))
    except OSError as error:
        if port is None:
            return listen(0)
        state = "is busy" if error.errno == errno.EADDRINUSE else "may not be used"
        raise Refused(
            f"Port {port} {state}: choose another with --port, or leave it out."
        ) from error


def serve_in_background(app: Flask, listener: socket.socket) -> None:
    """Until the process ends. The main thread stays free, since macOS wants it for the camera."""
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # It warns of every short wait.
    server = create_server(
        app, sockets=[listener.dup()], threads=8, max_request_body_size=2 * LARGEST_UPLOAD
    )
    threading.Thread(target=server.run, daemon=True).start()
