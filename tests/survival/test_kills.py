"""The real program is killed at random moments, 20 in all unless TABLESIDE_KILLS says otherwise."""

import os
import random
import threading
import time
import zipfile
from contextlib import suppress
from functools import partial
from http.client import HTTPException
from itertools import cycle, islice
from pathlib import Path

import pytest

from tests.retraining.support import A_TO_Z
from tests.survival.evening import Play, Teaching, Tuning, tile_set_with_a_model
from vision.tiles.models import TileNet

KILLS = int(os.environ.get("TABLESIDE_KILLS", "20"))
IN_TRAINING = max(1, KILLS // 10)  # Each of these starts PyTorch.
SEED = os.environ.get("TABLESIDE_KILL_SEED", "8")


def glance_at(folder):
    with suppress(FileNotFoundError):
        return {entry.name: entry.stat().st_size for entry in os.scandir(folder)}
    return None


def kill_at_the_next_write(program, folder):
    """Writing takes so little of the time that chance alone would seldom hit it."""
    before = glance_at(folder)
    while glance_at(folder) == before and not program.is_closed:
        pass
    program.process.kill()


def until_killed(program, pastime, rng, now):
    """Gives the last that was acknowledged, and what was being asked for."""
    kill = rng.choice(
        [program.process.kill, partial(kill_at_the_next_write, program, pastime.folder)]
    )
    killer = threading.Timer(rng.uniform(0, pastime.seconds), kill)
    for steps in range(10_000):
        if steps == 2:  # However slow the machine, something is done.
            killer.start()
        do, then = pastime.step(program, rng, now)
        try:
            do()
        except (ConnectionError, HTTPException):
            assert steps >= 2
            program.process.join()
            assert program.process.exitcode == -9
            return now, then
        now = then
    raise AssertionError("it was never killed")


def test_all_that_was_acknowledged_outlasts_a_kill(start, home):
    play, teaching, tuning = Play(home), Teaching(home), Tuning(home)
    program = start()
    kept = {pastime: pastime.look(program) for pastime in (play, teaching, tuning)}
    pastimes = cycle([play, teaching, play, tuning, play, teaching])
    for kill, pastime in enumerate(islice(pastimes, KILLS - IN_TRAINING)):
        rng = random.Random(f"{SEED} {kill}")
        acknowledged, asked = until_killed(program, pastime, rng, kept[pastime])
        program.close()
        program = start()
        found = {other: other.look(program) for other in kept}
        assert found in (kept | {pastime: acknowledged}, kept | {pastime: asked}), f"kill {kill}"
        assert program.troubles == ""
        kept = found


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    found = []
    for path in lists:
        with suppress(OSError):  # The thread has ended.
            found += path.read_text().split()
    return found


def is_running(pid):
    with suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def test_a_kill_in_training_leaves_whole_models_and_no_process(start, home, eventually):
    if not os.environ.get("CI"):
        pytest.importorskip("torch", reason="needs the train extra")
    # Any retrained model is better than one that has the alphabet backwards.
    tile_set = tile_set_with_a_model(home, "Ours", A_TO_Z[::-1])
    route, poor = f"training/tiles/{tile_set.key}", tile_set.versions.history.in_use
    program, rng, trainers = start(), random.Random(SEED), set()

    def has_reached(share):
        trainers.update(children_of(program.process.pid))
        run = program.ask(f"{route}/run")
        assert run["state"] != "stopped", run["says"]
        return run["state"] == "idle" or run["share"] > share

    for kill in range(IN_TRAINING):
        program.ask(f"{route}/train", {"afresh": False})
        share = (kill % 2 + rng.random()) / 2  # early and late by turns
        eventually(lambda share=share: has_reached(share), seconds=300)
        time.sleep(rng.uniform(0, 0.2))
        program.close()
        eventually(lambda: not any(map(is_running, trainers)))

        for model in tile_set.folder.rglob("*.onnx"):
            assert TileNet(model).symbols
        for archive in (*tile_set.folder.rglob("*.checkpoint"), *tile_set.folder.rglob("*.npz")):
            with zipfile.ZipFile(archive) as opened:
                assert opened.testzip() is None
        assert tile_set.models().letters.symbols in (f"{A_TO_Z}*.", f"{A_TO_Z[::-1]}*.")
        program = start()
        if tile_set.versions.history.in_use == poor:
            assert "can be resumed" in program.ask(f"{route}/run")["says"]
        else:
            program.ask(f"{route}/roll-back", b"{}")

    program.ask(f"{route}/train", {"afresh": False})
    eventually(lambda: has_reached(1), seconds=300)
    assert trainers
    assert tile_set.models().letters.symbols == f"{A_TO_Z}*."
