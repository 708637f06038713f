"""The real `tableside play`, in a process of its own.

It is forked from one that has done the imports, which are most of what a start costs.
"""

import ctypes
import json
import multiprocessing
import os
import signal
import sys
from functools import partial, partialmethod
from http.client import HTTPConnection
from urllib.parse import urlsplit

from scorekeeper.retraining.run import Run
from tableside import _serving
from tableside._cli import main
from tests.support import letters_in, turns_in
from webui import server, tls_listener

_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload(["pytest", "tableside._serving", __name__])
_CAPABILITIES_VERSION_3 = 0x20080522


class Program:
    """`address` is None if it refused to start."""

    def __init__(self, home):
        (self._out, out), (self._errors, errors) = _FORKS.Pipe(False), _FORKS.Pipe(False)
        self.process = _FORKS.Process(target=_play, args=(str(home), out, errors))
        self.process.start()
        out.close()
        errors.close()
        self.address = _line(self._out) or None
        if self.address:
            parts = urlsplit(self.address)
            self.port, self._token = parts.port, parts.query

    def next_complaint(self):
        return _line(self._errors)

    def ask(self, route, body=None, status=200):
        """A GET, unless there is a body."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=120)
        data = body if body is None or isinstance(body, bytes) else json.dumps(body)
        try:
            connection.request("POST" if data else "GET", f"/internal/{route}?{self._token}", data)
            response = connection.getresponse()
            answer = response.read()
        finally:
            connection.close()
        assert response.status == status, answer
        is_json = response.headers["Content-Type"] == "application/json"
        return json.loads(answer) if is_json else answer

    def command(self, kind, **details):
        revision = self.ask("state")["game"]["revision"]
        return self.ask("command", {"revision": revision, "command": {"do": kind, **details}})

    def start_game(self):
        return self.ask("start/lingo", {"players": ["Ann", "Bob"]})

    def play(self, row, word):
        self.command("TypeWord", square=[row, 7], direction="across", text=word)
        return self.command("Done")

    @property
    def troubles(self):
        return " ".join(trouble["text"] for trouble in self.ask("state")["troubles"])

    @property
    def words(self):
        return words_in(self.ask("state"))

    @property
    def is_closed(self):
        return self._errors.closed

    def kill(self):
        self.process.kill()
        self.process.join()

    def close(self):
        if self.is_closed:
            return
        self.kill()
        complaints = os.read(self._errors.fileno(), 2**16).decode()
        self._out.close()
        self._errors.close()
        assert "Traceback" not in complaints


def words_in(state):
    return [letters_in(state, turn) for turn in turns_in(state)]


def _line(pipe):
    line = b""
    while pipe.poll(120) and (byte := os.read(pipe.fileno(), 1)) not in (b"", b"\n"):
        line += byte
    return line.decode()


def _play(home, out, errors):
    os.dup2(out.fileno(), sys.stdout.fileno())
    os.dup2(errors.fileno(), sys.stderr.fileno())
    os.environ["TABLESIDE_HOME"] = home
    signal.signal(signal.SIGINT, signal.default_int_handler)  # A background job's is ignored.
    signal.signal(signal.SIGHUP, signal.SIG_DFL)  # So is this, under `nohup`.
    Run.start = partialmethod(Run.start, length=0.002)  # The page cannot ask for a short one.
    _serving.open_services = partial(_serving.open_services, addresses=lambda: ["127.0.0.1"])
    server.USUAL_PORT = tls_listener.USUAL_PORT = 0  # as `no_usual_ports` does
    _give_up_privileges()
    main(["play", "--camera", "999", "--port", "0", "--no-browser"])


def _give_up_privileges():
    """Root may write to anything, so without this a read-only file would prove nothing."""
    if os.geteuid() == 0:
        header, none = (ctypes.c_uint32 * 2)(_CAPABILITIES_VERSION_3, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(header, none) == 0
