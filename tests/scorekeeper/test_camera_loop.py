import threading
import time

import pytest

from scorekeeper.errors import Refused
from scorekeeper.session import camera_loop as camera_loop_module
from scorekeeper.session.camera_loop import CameraLoop
from scorekeeper.session.sources import Replay
from tests.support import across, down, photograph
from vision.capture.camera import CameraError
from vision.capture.video import Frame
from vision.errors import VisionError


class Webcam:
    """Shows `picture`, with a clock that runs fast. It is unplugged while there is none."""

    notice = None

    def __init__(self):
        self.picture = None

    def frames(self, stop):
        while not stop.wait(0.01):
            if (picture := self.picture) is None:
                raise CameraError("Unplugged.")
            yield Frame(picture, 5 * time.monotonic())


@pytest.fixture
def webcam(monkeypatch):
    webcam = Webcam()
    monkeypatch.setattr(camera_loop_module, "open_source", lambda *_: webcam)
    monkeypatch.setattr(camera_loop_module, "_RETRY_AFTER", 0.05)
    return webcam


@pytest.fixture
def camera_loop(manager):
    camera_loop = CameraLoop(manager)
    yield camera_loop
    camera_loop.switch_off()


def test_the_game_goes_on_after_the_camera_is_plugged_back_in(
    players, camera_loop, webcam, eventually
):
    cat = across(4, 3, "CAT")
    webcam.picture = photograph(cat)
    camera_loop.use_camera("0")
    eventually(lambda: players.story == ["Ann CAT"])
    webcam.picture = None
    eventually(lambda: camera_loop.status.failure == "Unplugged.")
    webcam.picture = photograph(cat | down(5, 5, "OY"))
    eventually(lambda: players.story == ["Ann CAT", "Bob OY"])
    assert camera_loop.status.failure is None


def test_leaving_the_demo_brings_back_the_game_and_the_camera(players, camera_loop, webcam):
    players.play(7, 7, "across", "CAT")
    camera_loop.use_camera("0")
    camera_loop.start_demo(players.manager.specs["lingo"])
    assert players.state.settings.players == ("Owl", "Fox")
    camera_loop.end_demo()
    assert (players.story, camera_loop.status.mode) == (["Ann CAT"], "camera")


def test_a_recording_waits_for_a_game_and_says_if_it_was_cut_short():
    def recording():
        yield from (Frame(f"picture {n}", n / 10) for n in range(2))
        raise VisionError("Cut short.")

    started = threading.Event()
    replay = Replay(recording(), started.is_set, "video")
    frames = replay.frames(threading.Event())
    assert [next(frames).picture for _ in range(3)] == ["picture 0"] * 3
    started.set()
    assert [next(frames).picture for _ in range(3)] == ["picture 0", "picture 1", "picture 1"]
    assert replay.notice == "Cut short."


def test_a_guests_useless_photo_leaves_the_camera_on(camera_loop, webcam):
    camera_loop.use_camera("0")
    with pytest.raises(Refused):
        camera_loop.add_guests_photo(photograph({}) * 0)
    assert camera_loop.status.mode == "camera"
