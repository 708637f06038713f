"""The limits in docs/limits.md. Past each, the refusal comes before the work."""

import http.client
import io
import re
import struct
import zlib
from pathlib import Path

import pytest
from PIL import Image

from scorekeeper.decks import deck, deck_file
from scorekeeper.retraining.yolo import dataset
from scorekeeper.session import game_files
from scorekeeper.session.names import LONGEST_NAME
from scorekeeper.themes import list_file
from tests.guards.support import Endless, every_route, memory
from tests.webui.support import command
from vision.capture.photos import MOST_PIXELS
from vision.capture.video import MOST_FRAME_PIXELS, video_frames
from vision.cards.taught import foreign
from vision.errors import VisionError
from webui import rate_limit as rate_limiter
from webui.rate_limit import AT_ONCE, PER_SECOND, PHOTO_COSTS, RateLimiter
from webui.routes.exchange import LARGEST_COMMAND
from webui.server import LARGEST_UPLOAD

TAKE_FILES = (
    {"photo", "stills/photo", "deck-file", "game-file", "theme-lists"}
    | {"game-record", "word-lists"}
    | {f"training/deck/Starter/{route}" for route in ("photo", "dataset", "detector")}
)


def posts(app):
    return [path for how, path in every_route(app) if how == "POST"]


def test_no_route_reads_an_upload_that_is_too_large(app, host):
    body = Endless()
    answers = {path: host.post(path, **body.claiming(10**10)) for path in posts(app)}
    assert body.taken == 0
    for route in TAKE_FILES:
        answer = answers[f"/internal/{route}"]
        assert answer.status_code == 413
        assert re.search(r"can be [\d,]+ [kM]B at most", answer.json["error"])


def test_only_the_routes_that_take_files_read_more_than_a_command(app, host):
    readers = set()
    for path in posts(app):
        body = Endless()
        host.post(path, **body.claiming(LARGEST_COMMAND + 1))
        readers |= {path.removeprefix("/internal/")} if body.taken else set()
    assert readers == TAKE_FILES


@pytest.mark.parametrize(
    ("route", "most"), [("photo", LARGEST_UPLOAD), ("theme-lists", list_file.LARGEST_LIST)]
)
def test_one_byte_more_is_too_large(host, route, most):
    tries = [host.post(f"/internal/{route}", **Endless().claiming(n)) for n in (most, most + 1)]
    assert [answer.status_code for answer in tries] == [422, 413]


def test_the_server_refuses_a_huge_body_before_it_is_sent(invitation):
    connection = http.client.HTTPConnection(invitation.netloc, timeout=30)
    connection.request("POST", "/internal/photo", headers={"Content-Length": str(10**10)})
    assert connection.getresponse().status == 413
    connection.close()


def claiming_sides(kind, side):
    file = io.BytesIO()
    Image.new("RGB", (16, 16)).save(file, kind)
    data = bytearray(file.getvalue())
    if kind == "PNG":
        data[16:24] = struct.pack(">II", side, side)
        data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    elif kind == "JPEG":
        struct.pack_into(">HH", data, data.index(b"\xff\xc0") + 5, side, side)
    else:
        struct.pack_into("<ii", data, 18, side, side)
    return bytes(data)


def test_too_many_pixels_are_refused_from_the_header_alone(host, monkeypatch):
    sides = int(MOST_PIXELS**0.5) + 1, 60_000
    photos = [claiming_sides(kind, side) for kind in ("PNG", "JPEG", "BMP") for side in sides]
    monkeypatch.setattr(Image.core, "new", lambda *_: pytest.fail("Pixels were allocated."))
    for photo in photos:
        assert "megapixels" in host.post("/internal/photo", data=photo).json["error"]


def test_so_are_a_videos(tmp_path):
    (video := tmp_path / "game.y4m").write_bytes(b"YUV4MPEG2 W8000 H6000 F30:1 Cmono\nFRAME\n")
    with pytest.raises(VisionError, match="frames of over 40 megapixels"):
        video_frames(video)


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("start/lingo", {"players": ["x" * (LONGEST_NAME + 1)]}),
        ("decks", {"name": "x" * (deck.LONGEST_NAME + 1)}),
        ("camera", {"source": "x" * 2001}),
    ],
)
def test_long_text_is_refused(host, route, body):
    before = host.get("/internal/state").json
    assert host.post(f"/internal/{route}", json=body).status_code in (400, 422)
    assert host.get("/internal/state").json == before


def test_a_long_word_or_newcomer_is_refused(host):
    word = command(host, "TypeWord", square=[0, 0], direction="across", text="A" * 101)
    newcomer = command(host, "Arrive", name="x" * (LONGEST_NAME + 1))
    assert (word.status_code, newcomer.status_code) == (400, 422)


def test_a_seat_that_is_not_there_stops_no_later_game(host):
    command(host, "Pace", countdown=4, waits_for_done=[10**9])
    assert host.post("/internal/start/lingo", json={"players": ["Di"]}).status_code == 200


def test_a_card_with_no_name_is_refused(host):
    host.post("/internal/start/rat-slap", json={"players": ["Ann", "Bob"]})
    assert "no such card" in command(host, "Act", kind="flip", fields={"card": ""}).json["error"]


def test_twelve_phones_behind_one_address_poll_and_reload_for_an_hour():
    now = 0
    shared = RateLimiter(lambda: now)
    for now in range(3600):  # Each asks five times a second, and all reload twice a minute.
        assert shared.spend("an extender", 12 * 5 + 12 * 90 * (now % 30 == 0))


def test_an_allowance_comes_back_but_is_not_saved_up():
    now = 0
    spending = RateLimiter(lambda: now)
    assert [spending.spend("Ann", cost) for cost in (AT_ONCE, 1)] == [True, False]
    now = 1
    assert [spending.spend("Ann", cost) for cost in (PER_SECOND, 1)] == [True, False]
    now = 10**6
    assert [spending.spend("Ann", cost) for cost in (AT_ONCE, 1)] == [True, False]


def test_countless_askers_take_little_memory():
    spending = RateLimiter()
    with memory() as used:
        assert all(spending.spend(str(n)) for n in range(20_000))
    assert used.peak < 10**6


@pytest.fixture
def frugal(monkeypatch):
    """Enough for one photo, and it never comes back."""
    monkeypatch.setattr(rate_limiter, "AT_ONCE", PHOTO_COSTS + 10)
    monkeypatch.setattr(rate_limiter, "PER_SECOND", 0)


@pytest.mark.usefixtures("frugal")
def test_a_flooding_phone_is_refused_and_nobody_else(host, scan):
    flooder, other, body = scan(), scan(), Endless()
    assert flooder.post("/internal/photo", data=b"?").status_code == 422
    answer = flooder.post("/internal/photo", **body.claiming(10**6))
    assert (answer.status_code, answer.headers["Retry-After"], body.taken) == (429, "1", 0)
    assert [flooder.get("/internal/state").status_code for _ in range(10)] == [200] * 9 + [429]
    assert other.get("/internal/state").status_code == 200
    assert {host.post("/internal/photo", data=b"?").status_code for _ in range(3)} == {422}


@pytest.mark.usefixtures("frugal")
def test_scanning_again_gives_a_device_no_new_allowance(scan):
    phones = [scan(address=address) for address in ("device-1", "device-1", "device-2")]
    assert [p.post("/internal/photo", data=b"?").status_code for p in phones] == [422, 429, 422]


@pytest.mark.parametrize(
    "limit",
    [
        f"{LARGEST_UPLOAD // 2**20} MB",
        f"{LARGEST_COMMAND // 1000} kB",
        f"{MOST_PIXELS // 10**6} megapixels",
        f"{MOST_FRAME_PIXELS // 10**6} megapixels",
        f"{deck_file.MOST_BYTES // 10**6} MB",
        f"{game_files.MOST_BYTES // 2**30} GB, packed or unpacked; {game_files.MOST_STEPS:,}",
        f"{dataset.MOST_BOXES:,} boxes; as a zip, {dataset.LARGEST_ZIP // 2**30} GB",
        f"{foreign.LARGEST_FILE // 2**20} MB",
        f"{list_file.LARGEST_LIST // 1000} kB",
        f"{list_file.MOST_THEMES:,} themes",
        f"{list_file.LONGEST_THEME} characters",
        f"{LONGEST_NAME} characters",
        f"{AT_ONCE:,} requests",
        f"{PER_SECOND} a second",
    ],
)
def test_the_docs_state_it(limit):
    assert f" {limit}" in (Path(__file__).parents[2] / "docs" / "limits.md").read_text("utf-8")
