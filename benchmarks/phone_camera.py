"""`python -m benchmarks.phone_camera`: a phone's lag, and what it costs while the table is still.

Chromium is the phone. It films a rendered game with a sensor's noise, and sends it over TLS on
loopback. Its own work is not counted, but it shares this machine's cores, which adds to the lag.
"""

import multiprocessing
import ssl
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from itertools import count
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median, quantiles
from typing import Any
from unittest.mock import patch

import cv2
import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.fake_phone import QUIET, chromium_path, filming
from benchmarks.live_game import TABLE
from benchmarks.play_memory import call, polled
from vision.arrays import Picture
from vision.capture.phone import PhoneCamera
from vision.capture.video import Frame
from vision.render.crosswords import game
from vision.render.film import FRAME_RATE, Film
from vision.render.rng import Rng
from vision.render.stage import Stage
from webui.app import create_app
from webui.server import Server, listen
from webui.services import open_services

LAG_BAR, MEGABITS_BAR, CORE_BAR = 0.3, 1.0, 0.1
_TURNS = 3
# In seconds.
_BETWEEN_TURNS, _CALMING, _WATCHED, _PATIENCE = 5.5, 2.5, 12.4, 60


@dataclass
class Counters:
    lags: list[float] = field(default_factory=list)  # of each new picture
    traffic: int = 0  # bytes, both ways, with their HTTP headers
    processor: float = 0.0


def serve(home: Path, parent: Connection) -> None:
    """Run as `tableside play` does, on loopback, and send the counters whenever asked."""
    counters, frames = Counters(), PhoneCamera.frames

    def timed(camera: PhoneCamera, stop: threading.Event) -> Iterator[Frame]:
        last = None
        for frame in frames(camera, stop):
            if frame.picture is not last:  # The phone's clock is this machine's.
                counters.lags.append(time.time() - camera.captured)
            last = frame.picture
            yield frame

    def counted(transfer: Callable[..., int]) -> Callable[..., int]:
        def counting(*arguments: Any) -> int:
            size = transfer(*arguments)
            counters.traffic += size
            return size

        return counting

    with (
        patch.object(PhoneCamera, "frames", timed),
        patch.object(ssl.SSLSocket, "recv_into", counted(ssl.SSLSocket.recv_into)),
        patch.object(ssl.SSLSocket, "send", counted(ssl.SSLSocket.send)),
        open_services(home, addresses=lambda: ["127.0.0.1"]) as services,
        listen(0) as listener,
        closing(Server(create_app(services, "token"), listener)),
    ):
        parent.send(f"http://127.0.0.1:{listener.getsockname()[1]}/?token=token")
        while parent.recv():
            counters.processor = time.process_time()
            parent.send(counters)


def pictures() -> Iterator[Picture]:
    film = Film(Stage(TABLE))
    grain = np.random.default_rng(0).integers(0, 7, (5, *TABLE.size[::-1], 3), np.uint8)

    def frames() -> Iterator[Frame]:
        yield from film.wait(2)
        for turn in game(TABLE.shape, _TURNS, Rng(1)):
            yield from film.move(turn)
            yield from film.wait(_BETWEEN_TURNS)
        yield from film.wait(_CALMING + _WATCHED + 3)

    for number, frame in zip(count(), frames()):
        yield cv2.add(frame.picture, grain[number % len(grain)])


def measure(address: str, server: Connection, switches: list[str]) -> bool:
    """Print the figures, and return whether all are within their bars."""

    def counters() -> tuple[float, Counters]:
        server.send(True)
        return time.monotonic(), server.recv()

    def poll_for(seconds: float) -> None:
        until = time.monotonic() + seconds
        while time.monotonic() < until:
            next(polls)

    call(address, "pairing", {"role": "camera"})
    polls = polled(address)
    code = next(polls)["devices"]["codes"]["camera"]["url"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=QUIET + switches)
        phone = browser.new_page(ignore_https_errors=True, viewport={"width": 360, "height": 640})
        began = time.monotonic()
        phone.goto(code)
        while next(polls)["camera"]["picture"] is None and time.monotonic() < began + _PATIENCE:
            pass
        pairing = time.monotonic() - began
        while len(next(polls)["scene"]["history"]["items"]) < _TURNS:
            if time.monotonic() > began + _PATIENCE:
                sys.exit("The turns were never scored.")
        poll_for(_CALMING)
        since, before = counters()
        poll_for(_WATCHED)
        until, after = counters()
        browser.close()
    lag = quantiles(before.lags, n=20)[-1]
    megabits = 8e-6 * (after.traffic - before.traffic) / (until - since)
    share = (after.processor - before.processor) / (until - since)
    print(f"from the scanned code to the first picture: {pairing:.1f} s")
    print(
        f"from capture to the watcher, over {len(before.lags)} frames:"
        f" {1000 * median(before.lags):.0f} ms; 19 in 20 within {1000 * lag:.0f}"
        f" (bar {1000 * LAG_BAR:.0f})"
    )
    print(f"a still table: {megabits:.2f} Mbit/s (bar {MEGABITS_BAR:g})")
    print(f"a still table: {share:.1%} of a core (bar {CORE_BAR:.0%})")
    return lag < LAG_BAR and megabits < MEGABITS_BAR and share < CORE_BAR


def main() -> None:
    ours, theirs = multiprocessing.Pipe()
    with tempfile.TemporaryDirectory() as folder:
        spawn = multiprocessing.get_context("spawn")
        server = spawn.Process(target=serve, args=(Path(folder, "home"), theirs))
        server.start()
        try:
            switches = filming(Path(folder, "game.y4m"), pictures(), FRAME_RATE)
            is_within_bars = measure(ours.recv(), ours, switches)
        finally:
            ours.send(False)
            server.join()
    sys.exit(not is_within_bars)


if __name__ == "__main__":
    main()
