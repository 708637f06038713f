import json

import numpy as np
import pytest
from PIL import Image

import tableside as api
from tests.support import across, down, film_of, photograph, rows_of, tableside
from vision.render.film import write_video

CAT, OY = across(4, 3, "CAT"), down(5, 5, "OY")


@pytest.fixture
def photo(tmp_path):
    def photo(letters, name):
        Image.fromarray(photograph(letters)).save(tmp_path / name)
        return tmp_path / name

    return photo


def records(done):
    assert "Traceback" not in done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def added(record):
    return {(tile["row"], tile["col"]): tile["letter"] for tile in record["added"]}


def test_read_gives_every_input_its_line(photo, tmp_path):
    (tmp_path / "notes.jpg").write_text("not a photo")
    Image.new("RGB", (640, 480), "tan").save(tmp_path / "table.png")
    (tmp_path / "empty").mkdir()
    bad = [tmp_path / name for name in ("notes.jpg", "table.png", "missing.jpg", "empty")]
    done = tableside("read", *bad, photo(CAT, "à la carte.jpg"), "--json")
    *failures, good = records(done)
    assert done.returncode == 1
    for failure, cause in zip(
        failures, ["not a picture", "No board", "does not exist", "folder"], strict=True
    ):
        assert cause in failure["error"]
        assert failure["rows"] == failure["unsure"] == []
    assert (tuple(good["rows"]), good["unsure"]) == (rows_of((9, 9), CAT), [])


def test_without_json_the_commands_print_for_people(photo):
    path = photo(CAT, "cat.png")
    assert ". . . C A T . . ." in tableside("read", path).stdout
    assert "CAT: 3 tiles = 3" in tableside("score", path).stdout


def test_score_follows_the_table(photo, tmp_path):
    stray = across(1, 1, "OX")
    boards = [CAT, CAT, CAT | OY, CAT, CAT | stray]
    paths = [photo(letters, f"{n}.jpg") for n, letters in enumerate(boards)]
    done = tableside("score", *paths[:2], tmp_path / "missing.jpg", *paths[2:], "--json")
    first, again, missing, toy, lifted, foul = records(done)
    assert (added(first), first["tile_score"], first["plays"], first["fouls"]) == (
        CAT,
        3,
        ["CAT"],
        [],
    )
    assert (again["added"], again["tile_score"]) == ([], 0)
    assert (missing["added"], "error" in missing, done.returncode) == ([], True, 1)
    assert (added(toy), toy["plays"]) == (OY, ["TOY"])
    assert (lifted["added"], lifted["removed"]) == ([], [[5, 5], [6, 5]])
    assert (added(foul), foul["tile_score"], foul["fouls"][0]["rule"]) == (stray, 2, "join-on")


def test_score_finds_the_turns_in_a_video(tmp_path):
    video = write_video(tmp_path / "game.mp4", film_of(CAT, OY))
    done = tableside("score", video, "--json", "--annotate", tmp_path / "turns")
    assert (done.returncode, [added(turn) for turn in records(done)]) == (0, [CAT, OY])
    assert sorted(p.name for p in (tmp_path / "turns").iterdir()) == [
        "game-read-2.jpg",
        "game-read.jpg",
    ]


@pytest.mark.parametrize(
    ("name", "codec", "turns"), [("game.mp4", "mp4v", []), ("game.avi", "MJPG", [CAT])]
)
def test_a_truncated_video_gives_what_it_holds_and_then_says_so(tmp_path, name, codec, turns):
    video = write_video(tmp_path / name, film_of(CAT, OY), codec)
    video.write_bytes(video.read_bytes()[: int(video.stat().st_size * 0.57)])
    done = tableside("score", video, "--json")
    *found, failure = records(done)
    assert [added(turn) for turn in found] == turns
    assert (done.returncode, "cut short" in failure["error"], done.stderr) == (1, True, "")


def test_a_text_file_is_not_played_as_a_video(tmp_path):
    (tmp_path / "notes.txt").write_text("CAT\n" * 2000)
    done = tableside("score", tmp_path / "notes.txt")
    assert (done.returncode, done.stdout) == (1, "")
    assert "no photo or video" in done.stderr


def test_annotate_draws_on_a_copy_and_replaces_only_its_own(photo, tmp_path):
    source, other, drawn = photo(CAT, "cat.png"), photo(OY, "other.png"), tmp_path / "drawn.png"
    assert [tableside("read", source, "--annotate", drawn).returncode for _ in range(2)] == [0, 0]
    changed = (np.asarray(Image.open(drawn)) != np.asarray(Image.open(source))).any(axis=-1)
    assert 0.01 < changed.mean() < 0.3
    before = other.read_bytes()
    assert "left alone" in tableside("read", "--annotate", other, source).stderr
    assert other.read_bytes() == before


def test_the_python_api(photo, tmp_path):
    reading = api.read_board(str(photo(CAT, "cat.webp")))
    assert (reading.rows, reading.unsure) == (rows_of((9, 9), CAT), ())
    assert np.shape(reading.confidence) == (9, 9)
    with pytest.raises(api.TablesideError, match="does not exist"):
        api.read_board(tmp_path / "missing.jpg")
