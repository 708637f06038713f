"""Webcams by name, their thumbnails, and the choice that is remembered."""

import io
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from tests.support import across, photograph
from tests.webcams import Ports, plain
from vision.capture.webcams import list_webcams
from webui.services import open_services

FIXTURE = Path(__file__).parents[1] / "fixtures" / "camera-format-1.json"
BUILT_IN, OVERHEAD = ("Built in", plain(60)), ("Overhead", plain(200))


@pytest.fixture
def ports(monkeypatch):
    monkeypatch.setattr("scorekeeper.session.camera_loop._RETRY_AFTER", 0.05)
    monkeypatch.setattr("vision.capture.camera._LOST_AFTER", 0.4)
    ports = Ports(monkeypatch)
    ports.plugged = {0: BUILT_IN, 2: OVERHEAD}
    return ports


def sees_overhead(services):
    picture = services.camera_loop.status.picture
    return picture is not None and picture.mean() > 150


def thumbnail(host, name):
    jpeg = host.post("/internal/thumbnail", json={"source": f"webcam:{name}"}).data
    return jpeg and Image.open(io.BytesIO(jpeg))


def test_like_webcams_are_told_apart_and_unlisted_ones_go_by_number(ports, monkeypatch):
    ports.plugged[1] = OVERHEAD
    listed = [(webcam.name, webcam.numbers) for webcam in list_webcams()]
    assert listed == [("Built in", (200,)), ("Overhead", (201,)), ("Overhead (2)", (202,))]
    monkeypatch.delattr("cv2_enumerate_cameras.enumerate_cameras")
    assert [webcam.source for webcam in list_webcams()] == ["0", "1", "2"]


def test_a_webcam_is_chosen_by_its_thumbnail_and_followed_to_another_port(
    ports, services, host, eventually
):
    for name, picture in (BUILT_IN, OVERHEAD):
        shown = eventually(lambda name=name: thumbnail(host, name))
        assert np.mean(shown) == pytest.approx(picture.mean(), abs=4)
    host.post("/internal/camera", json={"source": "webcam:Overhead"})
    eventually(lambda: sees_overhead(services))
    assert (bool(thumbnail(host, "Overhead")), ports.open) == (True, [2])
    assert [webcam["inUse"] for webcam in host.get("/internal/webcams").json] == [False, True]

    ports.plugged = {2: BUILT_IN}
    eventually(lambda: services.camera_loop.status.failure)
    ports.plugged = {2: BUILT_IN, 4: OVERHEAD}
    eventually(lambda: sees_overhead(services))


def test_a_thumbnail_hides_the_racks_and_its_webcam_is_let_go(
    ports, services, host, eventually, monkeypatch
):
    def sharpness():
        grey = np.asarray(eventually(lambda: thumbnail(host, "Overhead")).convert("L"), float)
        return np.abs(np.diff(grey)).max()

    monkeypatch.setattr("scorekeeper.session.previews._WANTED_FOR", 0.5)
    ports.plugged[2] = "Overhead", photograph(across(4, 3, "CAT"))
    during_a_game = sharpness()
    services.manager.delete(services.manager.snapshot.game_id)
    assert during_a_game < 20 < 80 < sharpness()
    eventually(lambda: not ports.open)


def test_a_thumbnail_is_only_ever_of_a_webcam(ports, host):
    for source in ("webcam:Gone", str(FIXTURE), "phone", None):
        assert host.post("/internal/thumbnail", json={"source": source}).status_code == 404


def test_the_choice_outlasts_a_restart_and_a_stream_does_not_replace_it(ports, home, eventually):
    home.mkdir()
    shutil.copy(FIXTURE, home / "camera.json")
    video = Path(__file__).parents[1] / "fixtures" / "videos" / "trimmed.mp4"
    with open_services(home) as services:
        services.camera_choice.resume()
        eventually(lambda: sees_overhead(services))
        services.camera_choice.choose("none")
        services.camera_choice.choose_source(str(video))
    with open_services(home) as services:
        services.camera_choice.resume()
        choice, status = services.camera_choice, services.camera_loop.status
        assert (choice.way, choice.is_asking, status.mode, ports.open) == ("none", False, "off", [])


def test_until_a_choice_is_made_the_first_webcam_is_tried_without_complaint(
    ports, services, host, eventually
):
    ports.plugged = {}
    services.camera_choice.resume()
    eventually(lambda: services.camera_loop.status.failure)
    camera = host.get("/internal/state").json["camera"]
    assert (camera["asking"], camera["mode"], camera["problem"]) == (True, "off", None)
    ports.plugged = {0: OVERHEAD}
    eventually(lambda: sees_overhead(services))
