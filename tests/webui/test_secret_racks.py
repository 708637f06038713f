"""No picture on the shared screen shows a rack, and none outlasts its game."""

import io
import shutil
from pathlib import Path

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.support import across, photograph, turns_in
from tests.webui.support import command
from vision.capture.photos import as_jpeg

VIDEO = Path(__file__).parents[1] / "fixtures" / "videos" / "portrait.mp4"
RACK, BOARD = np.s_[500:540, 200:440], np.s_[200:280, 260:380]
CORNERS = {"corners": [[0.2, 0.1], [0.8, 0.1], [0.8, 0.8], [0.2, 0.8]], "shape": [9, 9]}


def with_a_rack(picture):
    picture = cv2.copyMakeBorder(picture, 0, 80, 0, 0, cv2.BORDER_CONSTANT, value=(230, 220, 190))
    return cv2.putText(picture, "QUIZZED", (210, 532), cv2.FONT_HERSHEY_SIMPLEX, 1, (0, 0, 0), 2)


def shown(host, query=""):
    return np.asarray(Image.open(io.BytesIO(host.get(f"/internal/picture{query}").data)))


def detail(picture):
    return cv2.Laplacian(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY), cv2.CV_32F).std()


def state(host):
    return host.get("/internal/state").json


@pytest.fixture
def photo(host):
    photo = with_a_rack(photograph(across(4, 3, "CAT")))
    assert host.post("/internal/photo", data=as_jpeg(photo)).status_code == 200
    return photo


@pytest.mark.parametrize("query", ["", "?aiming", "?edges", "?aiming&edges"])
def test_the_board_is_sharp_and_the_rack_is_not(host, photo, query):
    picture = shown(host, query)
    assert detail(picture[RACK]) < detail(photo[RACK]) / 20
    assert detail(picture[BOARD]) > detail(photo[BOARD]) / 2


def test_a_photo_with_no_board_is_blurred_all_over(host, photo):
    rack_alone = with_a_rack(np.full((480, 640, 3), 150, np.uint8))
    rack_alone[200:240, 200:440] = rack_alone[RACK]  # where the last photo's board was
    assert host.post("/internal/photo", data=as_jpeg(rack_alone)).status_code == 422
    for part in (RACK, np.s_[200:240, 210:430]):
        assert detail(shown(host)[part]) < detail(photo[RACK]) / 20


def rematch(host):
    return host.post("/internal/rematch", json={"key": state(host)["game"]["key"]})


def delete(host):
    return host.post(f"/internal/games/{state(host)['game']['id']}/delete")


@pytest.mark.parametrize("leave", [rematch, delete])
def test_a_photo_goes_with_its_game(host, photo, leave):
    command(host, "Stop")
    command(host, "Finish")
    assert leave(host).status_code == 200
    assert state(host)["camera"]["picture"] is None
    assert host.get("/internal/picture?aiming").status_code == 404
    assert "no picture" in host.post("/internal/corners", json=CORNERS).json["error"]
    assert "no picture" in host.post("/internal/stills/camera", json={"when": "now"}).json["error"]


def test_the_next_games_own_photo_is_shown_and_scored(host, photo):
    rematch(host)
    after = host.post("/internal/photo", data=as_jpeg(photograph(across(4, 3, "DOG")))).json
    assert after["camera"]["picture"] is not None
    assert len(turns_in(after)) == 1


def test_a_video_is_rewound_when_its_game_is_deleted(host, eventually, tmp_path):
    """The video's grey is 40 at first, and brightens by 10 a second."""

    def grey():
        return shown(host)[40, 40, 1] if state(host)["camera"]["picture"] else 0

    host.post("/internal/camera", json={"source": str(shutil.copy(VIDEO, tmp_path))})
    eventually(lambda: grey() > 55)
    delete(host)
    eventually(lambda: 35 < grey() < 45)
