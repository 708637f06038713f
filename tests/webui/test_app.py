import numpy as np
import pytest

from tests.support import SMALL_TABLE, across, photograph, tiles_in, turns_in
from vision.capture.photos import as_jpeg
from vision.render.stage import Stage
from vision.tiles.grid import Grid


def test_a_stale_tap_is_refused(host):
    tap = {
        "revision": host.get("/internal/state").json["game"]["revision"],
        "command": {"do": "PassTurn"},
    }
    assert [host.post("/internal/command", json=tap).status_code for _ in range(2)] == [200, 409]


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("command", b"{", 400),
        ("command", b"\xff", 400),
        ("command", b'{"revision": "", "command": {"do": "Cheat"}}', 400),
        ("command", b" " * 100_000, 413),
        ("start/lingo", b'{"players": [7]}', 400),
        ("start/lingo", b'{"players": []}', 422),
        ("start/lingo", b'{"players": ["Al"], "theme_points": 9}', 422),
        ("camera", b'{"source": "no such video.mp4"}', 422),
        ("camera", b'{"source": "~nobody%s"}' % (b"x" * 300), 422),
        ("corners", b'{"corners": [[0, 0]]}', 400),
        ("corners", b'{"corners": null}', 422),
        ("photo", b"not a photo", 422),
        ("photo", as_jpeg(np.full((300, 400, 3), 150, np.uint8)), 422),
    ],
    ids=range(13),
)
def test_bad_input_gets_a_reason_and_changes_nothing(host, path, body, status):
    before = host.get("/internal/state").json["game"]
    response = host.post(f"/internal/{path}", data=body)
    assert response.status_code == status
    assert response.json["error"].endswith(".")
    assert host.get("/internal/state").json["game"] == before


def test_an_uploaded_photo_is_a_turn_with_evidence(host):
    game = host.post("/internal/photo", data=as_jpeg(photograph(across(4, 3, "CAT")))).json
    (turn,) = turns_in(game)
    assert (turn["rows"][0]["word"], turn["rows"][1]["text"]) == ("CAT", "3 tiles = 3")
    assert host.get(f"/internal/evidence/{turn['photo']}").mimetype == "image/jpeg"
    assert host.get("/internal/evidence/99").status_code == 404


@pytest.mark.parametrize(
    ("order", "status"), [([0, 1, 2, 3], 200), ([3, 2, 1, 0], 200), ([0, 2, 1, 3], 422)]
)
def test_corners_may_go_round_either_way_but_not_cross(host, order, status):
    scene = Stage(SMALL_TABLE).photograph(across(4, 3, "CAT"))
    host.post("/internal/photo", data=as_jpeg(scene.picture))
    corners = (Grid(scene.nodes).corners / SMALL_TABLE.size)[order].tolist()
    assert (
        host.post("/internal/corners", json={"corners": corners, "shape": [9, 9]}).status_code
        == status
    )
    assert len(turns_in(host.get("/internal/state").json)) == 1


def test_other_corners_on_a_photo_replace_the_turn_that_it_scored(host):
    scene = Stage(SMALL_TABLE).photograph(across(4, 3, "CAT"))
    host.post("/internal/photo", data=as_jpeg(scene.picture))
    for edge, side in ((1, 7), (2, 5)):
        corners = Grid(scene.nodes).window(edge, edge, (side, side)).corners / SMALL_TABLE.size
        body = {"corners": corners.tolist(), "shape": [side, side]}
        game = host.post("/internal/corners", json=body).json
        assert game["scene"]["board"]["shape"] == [side, side]
        assert [tiles_in(game, turn)[0]["square"] for turn in turns_in(game)] == [
            [4 - edge, 3 - edge]
        ]
