"""`python -m benchmarks.still_table`: how soon `tableside play` answers, and what waiting costs.

The page is open, and a wobbling camera sends 30 frames a second at 1280x960. Linux only.
"""

import os
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

from benchmarks.live_game import RATE, TABLE, sent
from benchmarks.play_memory import playing, polled
from vision.arrays import Picture
from vision.render.crosswords import crossword
from vision.render.rng import Rng
from vision.render.stage import Stage

CORE_BAR, START_BAR = 0.1, 2.0
_WATCHED = 6.2  # seconds, and so one of the looks that a still board gets
_PATIENCE = 60


@contextmanager
def webcam(picture: Picture) -> Iterator[str]:
    """A stream of JPEGs on loopback, which is also what a webcam sends."""
    head = b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n"
    jpegs = [sent(picture, number).tobytes() for number in range(3)]

    class Stream(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response_only(200)
            self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
            self.end_headers()
            with suppress(ConnectionError):
                for jpeg in cycle(jpegs):
                    self.wfile.write(head % len(jpeg) + jpeg + b"\r\n")
                    time.sleep(-time.monotonic() % (1 / RATE))

    with ThreadingHTTPServer(("127.0.0.1", 0), Stream) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()


def processor_seconds(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def main() -> None:
    picture = Stage(TABLE).photograph(crossword(TABLE.shape, 60, Rng(1))).picture
    with webcam(picture) as camera, tempfile.TemporaryDirectory() as home:
        began = time.monotonic()
        with playing(camera, home) as (address, pid):
            build_opener(ProxyHandler({})).open(address).close()
            start = time.monotonic() - began
            polls = polled(address)
            while not next(polls)["scene"]["history"]["items"]:
                if time.monotonic() > began + _PATIENCE:
                    sys.exit("The tiles on the board were never scored.")
            began, spent = time.monotonic(), processor_seconds(pid)
            while (lasted := time.monotonic() - began) < _WATCHED:
                next(polls)
            share = (processor_seconds(pid) - spent) / lasted
    print(f"the page answers {start:.2f} s after the command (bar {START_BAR:g})")
    print(f"a still table: {share:.1%} of a core (bar {CORE_BAR:.0%})")
    sys.exit(start > START_BAR or share > CORE_BAR)


if __name__ == "__main__":
    main()
