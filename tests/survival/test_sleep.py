"""A laptop that wakes: its clock has jumped, its camera is dead, and its network may be another."""

import time
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from referee.games.lingo.settings import Settings
from scorekeeper.layouts.board.moving import Pace
from scorekeeper.session import camera_loop as camera_loop
from scorekeeper.storage.store import Store
from tests.support import across, down, letters_in, photograph, tiles_in, turns_in
from tests.webui.support import play
from vision.capture import camera
from vision.capture.video import FRAME_GAP
from webui.app import create_app
from webui.health import HealthMonitor
from webui.services import open_services

HOME_WIFI, OTHER_WIFI = "127.0.0.1", "127.0.0.2"


class Webcam:
    """Stands in for OpenCV's device and for the clock, which moves only while `runs` says so."""

    def __init__(self, picture):
        self.picture, self.now, self.runs, self.plugged_in = picture, 0.0, lambda: True, True
        self._noise = np.random.default_rng(0)

    def isOpened(self):
        return self.plugged_in

    def grab(self):
        time.sleep(0.01)
        self.now += FRAME_GAP * (1.01 if self.plugged_in and self.runs() else 0)
        return self.plugged_in

    def retrieve(self):
        bgr = self.picture[..., ::-1].copy()
        bgr[0, :8] = self._noise.integers(0, 256, (8, 3))
        return True, bgr

    def release(self):
        pass


@pytest.fixture
def webcam(monkeypatch):
    webcam = Webcam(photograph(across(4, 3, "CAT")))
    monkeypatch.setattr(camera, "time", SimpleNamespace(monotonic=lambda: webcam.now))
    monkeypatch.setattr(camera, "_LOST_AFTER", 0.4)
    monkeypatch.setattr(camera_loop, "_RETRY_AFTER", 0.05)
    monkeypatch.setattr(camera, "_connect", lambda _: webcam)
    return webcam


def state(client):
    return client.get("/internal/state").json


def troubles(client):
    return " ".join(trouble["text"] for trouble in state(client)["troubles"])


def test_a_camera_unplugged_for_a_minute(services, host, webcam, eventually):
    host.post("/internal/camera", json={"source": "0"})
    eventually(lambda: len(turns_in(state(host))) == 1)
    webcam.plugged_in = False
    eventually(lambda: "plug" in (state(host)["camera"]["problem"] or ""))
    assert state(host)["camera"]["wantsPhotos"]
    play(host, "OY", (5, 5), "down")

    webcam.picture = photograph(across(4, 3, "CAT") | down(5, 5, "OY") | across(6, 6, "ES"))
    webcam.now += 60
    webcam.plugged_in = True
    eventually(lambda: len(turns_in(state(host))) == 3)
    now = state(host)
    assert [letters_in(now, turn) for turn in turns_in(now)[1:]] == ["OY", "ES"]
    assert "plug" not in (state(host)["camera"]["problem"] or "")


def test_a_half_laid_word_is_not_scored_for_lying_there_all_night(
    services, host, webcam, eventually
):
    services.manager.change(services.manager.snapshot.revision, Pace(60, frozenset()).on)
    webcam.runs = lambda: not services.manager.snapshot.session.table.open_tiles
    host.post("/internal/camera", json={"source": "0"})
    eventually(lambda: tiles_in(state(host)))

    webcam.now += 8 * 3600
    seen = services.camera_loop.status.pictures_seen
    webcam.runs = lambda: services.camera_loop.status.pictures_seen < seen + 8
    eventually(lambda: services.camera_loop.status.pictures_seen >= seen + 8)
    assert (turns_in(state(host)), len(tiles_in(state(host)))) == ([], 3)


@pytest.fixture
def laptop(home):
    """With a clock to set, and addresses to change."""
    laptop = SimpleNamespace(now=0, addresses=[HOME_WIFI])
    with open_services(home, lambda: laptop.addresses) as services, closing(Store(None)) as store:
        services.manager.start(Settings(("Ann", "Bob")))
        listeners = services.lan, services.tls
        parts = store, services.library.album, services.guests, services.devices, *listeners
        with closing(HealthMonitor(*parts, clock=lambda: laptop.now)) as laptop.health:
            laptop.host = create_app(replace(services, health=laptop.health), "t").test_client()
            laptop.host.get("/?token=t")
            yield laptop


@pytest.mark.parametrize("jump", [8 * 3600, -3600])
def test_a_jump_of_the_clock_is_news_for_a_while(laptop, jump):
    play(laptop.host, "CAT")
    laptop.health.do_round()
    assert not troubles(laptop.host)
    laptop.now += jump
    laptop.health.do_round()
    assert "was asleep" in troubles(laptop.host)
    play(laptop.host, "OW", (8, 7))
    for _ in range(60):
        laptop.health.do_round()
    assert (troubles(laptop.host), len(turns_in(state(laptop.host)))) == ("", 2)


def test_phones_stay_invited_if_the_wifi_comes_back(laptop):
    invitation = laptop.host.post("/internal/invite", json={}).json["invitation"]
    laptop.addresses = []
    laptop.health.do_round()
    assert "left the network" in troubles(laptop.host)
    laptop.addresses = [HOME_WIFI]
    laptop.health.do_round()
    assert (troubles(laptop.host), state(laptop.host)["invitation"]) == ("", invitation)


def test_another_network_is_let_in_only_when_the_host_says_so(laptop):
    laptop.host.post("/internal/invite", json={})
    laptop.addresses = [OTHER_WIFI]
    laptop.health.do_round()
    assert "press Phones for a new code" in troubles(laptop.host)
    assert state(laptop.host)["invitation"]["address"] == HOME_WIFI
    now = laptop.host.post("/internal/invite", json={}).json
    assert (now["invitation"]["address"], now["troubles"]) == (OTHER_WIFI, [])
