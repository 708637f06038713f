"""`python -m benchmarks.play_memory`: the peak memory of `tableside play` over a filmed game."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, build_opener

from benchmarks.measuring import memory_mb
from scorekeeper.games.lingo import demo
from vision.render.film import write_video

BAR_MB = 550


@contextmanager
def playing(camera: str, home: str) -> Iterator[tuple[str, int]]:
    """Runs the command, and gives the page's address and the process's id."""
    options = ["--camera", camera, "--port", "0", "--no-browser"]
    command = [sys.executable, "-m", "tableside", "play", *options]
    environment = os.environ | {"TABLESIDE_HOME": home}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as play:
        try:
            assert play.stdout
            yield play.stdout.readline().strip(), play.pid
        finally:
            play.terminate()


def call(address: str, route: str, body: object = None) -> bytes:
    url = address.replace("/?", f"/internal/{route}?")
    data = json.dumps(body).encode() if body else None
    with build_opener(ProxyHandler({})).open(url, data) as response:
        return bytes(response.read())


def polled(address: str) -> Iterator[Any]:
    """Start a game, and yield its state as the page asks for it, with each new picture."""
    call(address, "start/lingo", {"players": ["Owl", "Fox"]})
    shown = None
    while True:
        state = json.loads(call(address, "state"))
        if (latest := state["camera"]["picture"]) not in (shown, None):
            call(address, "picture")
            shown = latest
        yield state
        time.sleep(0.2)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        video = Path(folder) / "game.mp4"
        write_video(video, demo.frames(replace(demo.STAGE, size=(1920, 1080))))
        with playing(str(video), folder) as (address, pid):
            last = next(state for state in polled(address) if state["camera"]["notice"])
            turns, peak = len(last["scene"]["history"]["items"]), memory_mb(pid, peak=True)
    print(f"play: {peak:.0f} MB at most (bar {BAR_MB}), over {turns} of {len(demo.TURNS)} turns")
    sys.exit(peak > BAR_MB or turns != len(demo.TURNS))


if __name__ == "__main__":
    main()
