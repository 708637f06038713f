"""Serving the app over TLS, with cheroot, since waitress has none."""

import logging
import os
import socket
import ssl
import threading
from typing import Any

from cheroot import wsgi
from cheroot.makefile import MakeFile
from cheroot.ssl import Adapter
from flask import Flask

from vision.capture.phone import LARGEST_FRAME

# A connection that stalls holds a thread until its time is up. A browser opens up to six.
_THREADS, _STALLS_AFTER = 32, 10
_CHUNK = 2**16
_log = logging.getLogger(__name__)


class _LateHandshake(Adapter):
    """Leaves the handshake to a connection's first read, on its own thread.

    cheroot's own adapter shakes hands on the thread that accepts, so that one phone which drops
    off the Wi-Fi at that moment would hold up all the rest.
    """

    def __init__(self, context: ssl.SSLContext) -> None:
        self.context = context

    def bind(self, sock: socket.socket) -> socket.socket:
        return sock

    def wrap(self, sock: socket.socket) -> tuple[ssl.SSLSocket, dict[str, str]]:
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        secure = self.context.wrap_socket(sock, server_side=True, do_handshake_on_connect=False)
        return secure, self.get_environ()

    def get_environ(self) -> dict[str, str]:
        return {"wsgi.url_scheme": "https"}

    def makefile(self, sock: socket.socket, mode: str = "r", bufsize: int = _CHUNK) -> Any:
        return MakeFile(sock, mode, _CHUNK)


class TlsServer(wsgi.Server):
    """Runs in the background, on a socket that is already listening."""

    max_request_header_size = 2**16
    # A frame that is just too large reaches the app, which counts it.
    max_request_body_size = 2 * LARGEST_FRAME
    keep_alive_conn_limit = _THREADS
    expiration_interval = 0.2  # seconds; also how long it takes to stop

    def __init__(self, app: Flask, listener: socket.socket, context: ssl.SSLContext) -> None:
        super().__init__(
            listener.getsockname(),
            app,
            _THREADS,
            request_queue_size=_THREADS,
            timeout=_STALLS_AFTER,
            shutdown_timeout=1,
        )
        self._listener, self.ssl_adapter = listener.dup(), _LateHandshake(context)
        os.environ.pop("LISTEN_PID", None)  # Or cheroot would take a socket from systemd instead.
        self.prepare()
        self._thread = threading.Thread(target=self.serve, name="tls", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self.stop()
        self._thread.join()

    def bind(self, family: int, type: int, proto: int = 0) -> socket.socket:
        self.socket = self._listener
        return self._listener

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        """Until its user passes the warning, a browser breaks off every handshake."""
        _log.debug(msg, exc_info=traceback)
