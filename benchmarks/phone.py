"""Asks the server what a phone's browser would, over a connection that keeps being lost."""

import gzip
import random
import re
import socket
import struct
import threading
import time
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import webui

_SCRIPT = (Path(webui.__file__).parent / "static/js/server.js").read_text("utf-8")
POLL = int(re.findall(r"const POLL_MS = isHost \? \d+ : (\d+);", _SCRIPT)[0]) / 1000
_LINKS = re.compile(rb'(?:href|src)="(/static/[^"]+)"|(?:from|import) "(\.[^"]+)";')
_ENTRIES = re.compile(rb'"revision":"\d+\.\d+\.(\d+)"')
_RELOADS_EVERY, _DROPS_EVERY = 5.0, 1.0  # seconds, on average


class Browser:
    def __init__(self, address: str) -> None:
        self._address = urlsplit(address)
        self._connection = HTTPConnection(self._address.netloc, timeout=10)
        self._abandoned: list[HTTPConnection] = []
        self._cookies: dict[str, str] = {}
        self._kept: dict[str, list[str]] = {}  # the files that each one needs

    @property
    def _headers(self) -> dict[str, str]:
        return {"Cookie": "; ".join(self._cookies.values()), "Accept-Encoding": "gzip"}

    def ask(
        self, path: str, body: bytes | None = None, tag: str = ""
    ) -> tuple[HTTPResponse, bytes]:
        headers = self._headers | {"If-None-Match": tag}
        self._connection.request("POST" if body else "GET", path, body, headers)
        response = self._connection.getresponse()
        data = response.read()
        if response.status not in (200, 304):
            raise RuntimeError(f"{path}: {response.status} {data!r}")
        for cookie in response.headers.get_all("Set-Cookie", []):
            self._cookies[cookie.partition("=")[0]] = cookie.partition(";")[0]
        return response, gzip.decompress(data) if response.getheader("Content-Encoding") else data

    def load(self) -> None:
        """The page, and those of its files that it may not keep."""
        waiting, seen = [f"/?{self._address.query}"], set[str]()
        while waiting:
            if (needs := self._kept.get(path := waiting.pop())) is None:
                response, data = self.ask(path)
                needs = [urljoin(path, (a or b).decode()) for a, b in _LINKS.findall(data)]
                if "immutable" in response.getheader("Cache-Control", ""):
                    self._kept[path] = needs
            waiting += set(needs) - seen
            seen.update(needs)

    def drop(self, silently: bool) -> None:
        """In the middle of a request. Off the Wi-Fi, a phone does not even hang up."""
        lost, self._connection = self._connection, HTTPConnection(self._address.netloc, timeout=10)
        lost.request("GET", "/internal/state", headers=self._headers)
        if silently:
            self._abandoned.append(lost)
        elif lost.sock:
            lost.sock.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            lost.close()


class Phone(Browser):
    def __init__(self, address: str, seed: int) -> None:
        super().__init__(address)
        self._rng = random.Random(seed)
        self.first_saw: list[float] = []  # each entry of the log
        self.reloads = self.drops = 0

    def watch(self, stop: threading.Event) -> None:
        tag, due = "", time.monotonic() + self._rng.uniform(0, POLL)
        while not stop.is_set():
            if self._rng.random() < POLL / _RELOADS_EVERY:
                stop.wait(self._rng.uniform(0, max(0, due - time.monotonic())))
                self.load()
                tag, self.reloads = "", self.reloads + 1
            else:
                if self._rng.random() < POLL / _DROPS_EVERY:
                    self.drop(silently=self._rng.random() < 0.8)
                    self.drops += 1
                stop.wait(due - time.monotonic())
            due = time.monotonic() + POLL
            response, state = self.ask("/internal/state", tag=tag)
            tag = response.getheader("ETag", "")
            if found := _ENTRIES.search(state):
                self.first_saw += [time.monotonic()] * (int(found[1]) - len(self.first_saw))
