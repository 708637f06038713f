"""A phone's frames, as its route takes them."""

import io
import threading

import numpy as np
import pytest
from PIL import Image

from tableside._doctor import _phone_camera
from tests.guards.support import Endless
from tests.guards.test_limits import claiming_sides
from tests.support import across, photograph, tiles_in
from vision.capture import phone as capture
from vision.capture.photos import as_jpeg
from webui.routes import phone_camera

CAT = as_jpeg(photograph(across(4, 3, "CAT")))
GREY = as_jpeg(np.full((48, 64, 3), 128, np.uint8))


def send(phone, jpeg=b"", **query):
    return phone.post("/internal/frame", data=jpeg, query_string=query)


def state(host):
    return host.get("/internal/state").json


def as_png():
    Image.new("RGB", (64, 48)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def test_one_frame_and_word_that_it_still_holds_are_read_as_a_board(host, pair, eventually):
    phone, clock = pair("camera"), iter(range(2, 10**6))
    assert state(host)["camera"]["notice"] == capture.WAITING
    assert send(phone).json["wants"] == "frame"
    assert send(phone, CAT, captured=1).json["wants"] == "changes"

    def advice():
        return send(phone, captured=next(clock), **{"same-as": 1}).json

    eventually(lambda: advice()["mood"] == "good" and len(tiles_in(state(host))) == 3)
    assert np.shape(advice()["outlines"]) == (1, 4, 2)
    assert send(phone, captured=10**6, **{"same-as": 7}).json["wants"] == "frame"


def test_only_the_newest_frame_waits_and_an_overtaken_one_is_dropped():
    camera = capture.PhoneCamera()
    camera.receive(CAT, 100)
    camera.receive(GREY, 101)
    with pytest.raises(capture.BadFrame, match="late"):
        camera.receive(CAT, 100.5)
    assert next(camera.frames(threading.Event())).picture.shape == (48, 64, 3)
    camera.receive(CAT, 1)  # The phone's clock was set back.


def test_a_silent_phone_is_reported_until_it_is_back(host, pair, eventually, monkeypatch):
    monkeypatch.setattr(capture, "_LOST_AFTER", 0.4)
    monkeypatch.setattr("scorekeeper.session.camera_loop._RETRY_AFTER", 0.05)
    phone = pair("camera")
    send(phone, CAT, captured=1)
    eventually(lambda: "stopped sending" in (state(host)["camera"]["problem"] or ""))
    assert state(host)["camera"]["wantsPhotos"]
    eventually(lambda: send(phone, CAT, captured=2) and not state(host)["camera"]["problem"])


def test_the_phone_rests_while_another_source_is_chosen(host, pair):
    phone = pair("camera")
    host.post("/internal/camera", json={"source": None})
    assert send(phone, CAT, captured=1).json == {"wants": "nothing"}
    assert state(host)["camera"]["picture"] is None
    host.post("/internal/camera", json={"source": "phone"})
    assert send(phone).json["wants"] == "frame"


def test_bad_frames_are_dropped_and_counted_for_the_doctor(services, host, pair, home, monkeypatch):
    monkeypatch.setattr("scorekeeper.session.devices._SAVE_COUNTS_EVERY", 0)
    phone, endless = pair("camera"), Endless()
    for jpeg in (b"", b"no picture", CAT[: len(CAT) // 2], as_png()):
        assert send(phone, jpeg, captured=1).status_code == 422
    for captured in ("", "nan", "1e999"):
        assert send(phone, CAT, captured=captured).status_code == 422
    for side in (3001, 60_000):
        assert send(phone, claiming_sides("JPEG", side), captured=1).status_code == 413
    too_long = phone.post("/internal/frame", **endless.claiming(capture.LARGEST_FRAME + 1))
    assert (too_long.status_code, endless.taken) == (413, 0)
    assert state(host)["camera"]["picture"] is None

    assert [send(phone, GREY, captured=at).status_code for at in (9, 8)] == [200, 422]
    services.health.do_round()
    (finding,) = _phone_camera(home, is_named=False)
    assert finding.text.endswith("Frames dropped: 7 damaged, 1 late, 3 too large.")


@pytest.fixture
def two_frames_a_second(monkeypatch):
    monkeypatch.setattr(phone_camera, "FRAMES_A_SECOND", 2)


@pytest.mark.usefixtures("two_frames_a_second")
def test_a_flood_of_frames_is_refused(services, pair):
    phone = pair("camera")
    statuses = [send(phone, GREY, captured=at).status_code for at in range(200)]
    assert statuses[:4] == [200] * 4
    assert services.devices.paired()[0].dropped == {"too fast": statuses.count(429)}


def test_a_still_falls_back_on_the_live_picture(host, pair, eventually, monkeypatch):
    monkeypatch.setattr(capture, "_STILL_PATIENCE", 0.05)
    phone = pair("camera")
    send(phone, CAT, still="")  # Nobody asked for this one.
    send(phone, GREY, captured=1)
    eventually(lambda: state(host)["camera"]["picture"])
    key = host.post("/internal/stills/camera", json={"when": "now"}).json["still"]
    assert Image.open(io.BytesIO(host.get(f"/internal/stills/{key}").data)).size == (64, 48)
