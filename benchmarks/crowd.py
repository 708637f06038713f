"""`python -m benchmarks.crowd`: how soon twelve restless phones see each turn of a long game."""

import json
import multiprocessing
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.measuring import memory_mb
from benchmarks.phone import POLL, Browser, Phone

BAR_SECONDS, BAR_GROWTH_MB = 0.5, 15
_PHONES, _PLAYERS, _TURNS, _SIDE = 12, 8, 120, 21
_TURN_EVERY = 0.13  # seconds, so that nearly every answer is a whole new state
_WARM_AFTER = 30  # turns


def serve(home: Path, parent: Connection) -> None:
    """As `tableside play` does, but loopback stands in for the home network."""
    from webui.app import create_app
    from webui.server import Server, listen
    from webui.services import open_services

    with (
        open_services(home, addresses=lambda: ["127.0.0.1"]) as services,
        listen(0) as listener,
        closing(Server(create_app(services, "token"), listener)),
    ):
        parent.send(f"http://127.0.0.1:{listener.getsockname()[1]}/?token=token")
        parent.recv()


def post(browser: Browser, route: str, body: object) -> Any:
    return json.loads(browser.ask(f"/internal/{route}", json.dumps(body).encode())[1])


def seated(host: Browser) -> tuple[str, list[Phone]]:
    """Starts the game, and gives its key. The phones beyond its seats look on."""
    players = [f"Player {seat}" for seat in range(_PLAYERS)]
    settings = {"players": players, "shape": [_SIDE, _SIDE], "tiles": 500}
    key = post(host, "start/lingo", settings)["game"]["key"]
    invitation = post(host, "invite", {})["invitation"]["url"]
    phones = [Phone(invitation, seed) for seed in range(_PHONES)]
    for seat, phone in enumerate(phones):
        phone.load()
        if seat < _PLAYERS:
            post(phone, "sit", {"key": key, "seat": seat})
    return key, phones


def take_turn(host: Browser, key: str, turn: int) -> float:
    """Gives the moment at which Done was pressed."""
    row, col = divmod(2 * turn, _SIDE - 1)
    word = {"do": "TypeWord", "square": [row, col], "direction": "across", "text": "OX"}
    for command in (word, {"do": "Done"}):
        pressed = time.monotonic()
        body = {"revision": f"{key}.{turn}", "command": command}
        host.ask("/internal/command", json.dumps(body).encode())
    return pressed


def measure(address: str, pid: int | None) -> bool:
    host, stop, pressed, memory = Browser(address), threading.Event(), [], []
    host.load()
    key, phones = seated(host)
    with ThreadPoolExecutor(_PHONES) as pool:
        watching, began = [pool.submit(phone.watch, stop) for phone in phones], time.monotonic()
        try:
            for turn in range(_TURNS):
                stop.wait(began + turn * _TURN_EVERY - time.monotonic())
                pressed.append(take_turn(host, key, turn))
                memory.append(memory_mb(pid))
            stop.wait(2 * BAR_SECONDS)
        finally:
            stop.set()
    for phone in watching:
        phone.result()
    waits = [saw - done for p in phones for saw, done in zip(p.first_saw, pressed, strict=True)]
    growth = memory[-1] - memory[_WARM_AFTER]
    print(
        f"{_PHONES} phones asking every {POLL} s, with {sum(p.reloads for p in phones)} reloads and"
        f" {sum(p.drops for p in phones)} dropped connections over {_TURNS} turns\n"
        f"a turn is seen after {median(waits):.2f} s, and {max(waits):.2f} s at worst"
        f" (bar {BAR_SECONDS})\n"
        f"memory: {memory[-1]:.0f} MB, {growth:.1f} more than at turn {_WARM_AFTER}"
        f" (bar {BAR_GROWTH_MB})"
    )
    return max(waits) <= BAR_SECONDS and growth <= BAR_GROWTH_MB


def main() -> None:
    ours, theirs = multiprocessing.Pipe()
    with tempfile.TemporaryDirectory() as home:
        server = multiprocessing.Process(target=serve, args=(Path(home), theirs), daemon=True)
        server.start()
        theirs.close()
        try:
            passed = measure(ours.recv(), server.pid)
        finally:
            ours.send("stop")
            server.join()
    sys.exit(not passed)


if __name__ == "__main__":
    main()
