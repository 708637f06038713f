"""The Python API, and the programs in examples/."""

import io
import pickle
import subprocess
import sys
from dataclasses import asdict, replace
from itertools import islice
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import tableside
from scorekeeper.games.loonacy import demo
from tableside import _watching
from tests.decks import tables
from tests.support import FIXTURES, across, down, film_of, photograph, rows_of
from vision.capture.camera import CameraError
from vision.capture.photos import as_jpeg
from vision.capture.video import Frame
from vision.render.faces.film import TABLE, FaceFilm
from vision.render.film import write_video

EXAMPLES = Path(__file__).parents[2] / "examples"
CAT = across(4, 3, "CAT")


def example(name, *arguments):
    command = [sys.executable, EXAMPLES / name, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()


@pytest.fixture(scope="module")
def board():
    return photograph(CAT)


@pytest.mark.parametrize(
    "kind",
    [as_jpeg, Image.fromarray, np.array, lambda p: p[..., 1], lambda p: p[..., 1:2]],
    ids=["bytes", "image", "array", "grey", "one channel"],
)
def test_a_photo_of_any_kind_is_read_and_can_draw_itself(board, kind):
    reading = tableside.read_board(kind(board))
    assert reading.rows == rows_of((9, 9), CAT)
    drawn = np.asarray(reading.draw())
    assert drawn.shape == board.shape
    assert (drawn == (16, 88, 70)).all(axis=2).any()  # a sure letter's disc
    assert reading._repr_jpeg_().startswith(b"\xff\xd8")


def test_a_reading_is_still_plain_data(board):
    reading = tableside.read_board(board)
    assert tableside.BoardReading(**asdict(reading)) == reading
    assert pickle.loads(pickle.dumps(reading)).draw().size == board.shape[1::-1]


@pytest.mark.parametrize(
    "photo", [None, b"junk", np.zeros((9, 9, 3)), np.zeros((9, 9, 2), np.uint8), "no such.jpg"]
)
def test_what_is_no_photo_is_refused_in_words(photo):
    with pytest.raises(tableside.TablesideError, match=r"photo|picture|exist"):
        tableside.read_cards(photo)


def test_so_is_an_image_that_cannot_be_loaded(board, tmp_path):
    (path := tmp_path / "board.jpg").write_bytes(jpeg := as_jpeg(board))
    with Image.open(path) as closed:
        pass
    cut_short = Image.open(io.BytesIO(jpeg[: len(jpeg) // 2]))
    for image in closed, cut_short, Image.new("RGB", (0, 0)), Image.new("La", (99, 99)):
        with pytest.raises(tableside.TablesideError, match="That photo"):
            tableside.read_board(image)


def test_watching_outlasts_a_dropout_but_not_a_camera_that_stays_away(board, monkeypatch):
    class Flaky:
        notice, openings = None, 0

        def frames(self, stop):
            self.openings += 1
            if self.openings in (1, 3):
                picture = board if self.openings == 3 else photograph({})
                yield from (Frame(picture, 20 * self.openings + n / 4) for n in range(40))
            raise CameraError("The camera stopped sending pictures.")

    monkeypatch.setattr(_watching, "open_source", lambda *_: Flaky())
    monkeypatch.setattr(_watching, "_REOPENS_AFTER", 0.01)
    monkeypatch.setattr(_watching, "_GIVES_UP_AFTER", 2)
    events = tableside.watch(0, tile_set="My tiles")
    assert "CAT" in next(event for event in events if event.kind == "move").text
    with pytest.raises(tableside.TablesideError, match="no picture for 2 seconds"):
        list(events)


def test_cards_are_named_and_outlined():
    film = FaceFilm("standard", replace(TABLE, span=36, size=(640, 440)))
    film.cut_to(film.row(["7H", "KS"]))
    reading = tableside.read_cards(film.photo)
    assert sorted(card.name for card in reading.cards) == ["7H", "KS"]
    assert reading.draw().getpixel(reading.cards[0].corners[0]) == (80, 255, 190)
    with pytest.raises(tableside.TablesideError, match="Nobody's"):
        tableside.read_cards(film.photo, "Nobody's")


def test_a_match_is_judged():
    photo = tables.photograph([tables.card(1, 11, x=-6), tables.card(11, 4, x=6)], span=32)
    ruling = tableside.judge_match(photo, "Starter")
    assert (ruling.match, ruling.shared, ruling.doubt) == (True, ("Owl",), None)


def test_watching_cards_yields_landings_and_fouls(tmp_path):
    video = write_video(tmp_path / "game.avi", islice(demo.frames(), 150), "MJPG")
    events = list(tableside.watch(video, "loonacy", deck="Starter"))
    landings = [event for event in events if (event.kind, event.action) == ("move", "land")]
    assert len(landings) == len(demo.DEALT) + len(demo.PLAYS) + 1
    assert [(e.rule, e.move) for e in events if e.kind == "foul"] == [
        ("no-match", landings[-1].move)
    ]
    assert (events[0].kind, events[0].players) == ("game", ("Player 1", "Player 2"))


@pytest.mark.parametrize(
    ("asked", "why"),
    [
        ({"game": "chess"}, "choose from .*lingo"),
        ({"stackng": True}, "no setting stackng: it has .*stacking"),
        ({"stacking": "yes"}, "Expected `bool`"),
        ({"alphabet": "123"}, "no setting alphabet"),
        ({"tile_set": "zz"}, "no tile set called zz"),
        ({}, "does not exist"),
    ],
)
def test_a_game_that_cannot_be_watched_says_why(asked, why):
    with pytest.raises(tableside.TablesideError, match=why):
        next(tableside.watch("no such.mp4", **asked))


@pytest.mark.parametrize("file", sorted(FIXTURES.glob("every-game-format-2/*.tableside-game")))
def test_a_saved_game_opens_and_is_kept_nowhere(file, home):
    game = tableside.open_game(file)
    assert game.game == file.stem
    assert {turn.player for turn in game.turns} - {None} <= set(game.players)
    assert game.turns
    assert not home.exists()


@pytest.mark.parametrize("file", ["no such.tableside-game", __file__])
def test_what_is_no_saved_game_is_refused(file):
    with pytest.raises(tableside.TablesideError, match=r"cannot be opened|not a Tableside game"):
        tableside.open_game(file)


def test_the_example_that_reads_a_board(board, tmp_path):
    Image.fromarray(board).save(tmp_path / "board.png")
    rows = example("read_a_board.py", tmp_path / "board.png", tmp_path / "drawn.png")
    assert tuple(rows) == rows_of((9, 9), CAT)
    assert (tmp_path / "drawn.png").exists()


def test_the_example_that_announces_turns(tmp_path):
    video = write_video(tmp_path / "game.avi", film_of(CAT, down(5, 5, "OY")), "MJPG")
    assert example("announce_turns.py", video, "Ann", "Bob") == [
        "Ann played CAT: {'Ann': 3, 'Bob': 0}",
        "Bob played TOY: {'Ann': 3, 'Bob': 2}",
    ]


def test_the_example_that_finds_the_best_turns():
    lines = example("best_turns.py", FIXTURES / "crossword-format-1" / "game.tableside-game")
    points = [int(line.split()[0]) for line in lines]
    assert points == sorted(points, reverse=True)
    assert points[0] > 0
