"""What cannot be seen, or is no letter, is never given as sure."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.support import SMALL_TABLE, across, down, tableside
from tests.vision.cloths import KINDS, on_cloth, photograph_checks
from vision.render.improv import ImprovStage
from vision.render.stage import Setting, Stage
from vision.render.viewpoint import Pose
from vision.tiles.grid import Grid
from vision.tiles.models import load_models
from vision.tiles.reading import read_picture

CAT, OY = across(4, 3, "CAT"), down(5, 5, "OY")


def photograph(letters):
    picture = Stage(SMALL_TABLE).photograph(letters).picture
    return picture, read_picture(picture, load_models()).grid


@pytest.fixture
def run(tmp_path):
    def run(command, *pictures):
        paths = [tmp_path / f"{number}.png" for number in range(len(pictures))]
        for path, picture in zip(paths, pictures, strict=True):
            Image.fromarray(picture).save(path)
        return [
            json.loads(line) for line in tableside(command, *paths, "--json").stdout.splitlines()
        ]

    return run


def without_first_columns(letters):
    picture, grid = photograph(letters)
    return picture[:, round(grid.nodes[:, 3, 0].mean()) :]


def test_read_says_when_the_board_is_cut_off(run):
    whole, part = run("read", photograph(CAT)[0], without_first_columns(CAT))
    assert (whole["cut_off"], part["cut_off"]) == (False, True)


def test_a_board_first_seen_cut_off_grows_when_all_of_it_shows(run):
    last = CAT | OY | across(4, 0, "BOB")
    pictures = without_first_columns(CAT), photograph(CAT | OY)[0], photograph(last)[0]
    turns = run("score", *pictures)
    assert [turn["plays"] for turn in turns] == [["CAT"], ["TOY"], ["BOBCAT"]]
    assert turns[0]["added"][0]["col"] == 0  # of the six columns in view
    assert [turn["cut_off"] for turn in turns] == [True, False, False]
    assert [(tile["row"], tile["col"]) for tile in turns[2]["added"]] == [(4, 0), (4, 1), (4, 2)]


def test_a_tile_under_glare_is_not_a_sure_empty_square(run):
    picture, grid = photograph(CAT)
    spot = np.zeros(picture.shape[:2], np.float32)
    cv2.circle(spot, grid.centres[4, 5].round().astype(int), round(1.3 * grid.pitch), 1, -1)
    sheen = cv2.GaussianBlur(spot, (0, 0), 0.3 * grid.pitch)[..., None]
    (read,) = run("read", (picture * (1 - sheen) + 255 * sheen).astype(np.uint8))
    assert [4, 5] in read["unsure"]
    assert len(read["unsure"]) < 9


def test_a_grid_of_digits_has_no_sure_letter(run):
    page = np.full((640, 640, 3), (150, 110, 70), np.uint8)
    page[30:610, 30:610] = 235
    for at in range(50, 591, 60):
        page[at - 1 : at + 1, 50:590] = page[50:590, at - 1 : at + 1] = 30
    for n in range(0, 81, 4):
        corner = 68 + 60 * (n % 9), 93 + 60 * (n // 9)
        cv2.putText(page, "2345679"[n % 7], corner, cv2.FONT_HERSHEY_DUPLEX, 1.2, (20, 20, 20), 2)
    (read,) = run("read", page)
    squares = [(r, c, one) for r, row in enumerate(read["rows"]) for c, one in enumerate(row)]
    assert len(squares) == 81
    assert [one for r, c, one in squares if one != "." and [r, c] not in read["unsure"]] == []


@pytest.mark.parametrize("kind", KINDS)
def test_checks_are_never_a_sure_empty_board(run, kind):
    reads = run("read", *(photograph_checks(kind, seed) for seed in (1, 5, 6, 8)))
    assert [len(read["unsure"]) for read in reads] == [len("".join(r["rows"])) for r in reads]


def on_a_cloth(kind, pitch, seed, has_board=True):
    setting = Setting(seed, (9, 9), Pose(15, 5), (960, 720), 0.42, has_board=has_board)
    return on_cloth(kind, setting, int(19 / pitch), pitch)


@pytest.mark.parametrize(
    "cloth", [("gingham", 1.3, -11), ("chequers", 1.6, -13), ("tiles", 1.15, -8)]
)
def test_a_board_put_down_on_a_cloth_is_the_one_played_on(run, cloth):
    bare, stage = on_a_cloth(*cloth, has_board=False).photograph({}), on_a_cloth(*cloth)
    empty, first = (stage.photograph(letters).picture for letters in ({}, CAT))
    (read,) = run("read", empty)
    assert (read["rows"], read["unsure"]) == (["." * 9] * 9, [])
    turns = run("score", bare.picture, empty, first)
    added = [{(t["row"], t["col"]): t["letter"] for t in turn["added"]} for turn in turns]
    assert added == [{}, {}, CAT]


def test_a_word_laid_across_a_cloths_checks_is_on_no_board(run):
    stage = on_a_cloth("chequers", 0.7, -8, has_board=False)
    (read,) = run("read", stage.photograph(across(4, 2, "GRASP")).picture)
    assert read["rows"] == ["GRASP"]


def test_a_board_with_no_bonus_squares_is_sure_once_a_word_lies_on_it(run):
    stage = Stage(Setting(-28, (11, 11), Pose(27, 10), (800, 600)))
    pictures = [stage.photograph(letters).picture for letters in ({}, CAT)]
    empty, played = run("read", *pictures)
    assert (empty["rows"], len(empty["unsure"]), played["unsure"]) == (["." * 11] * 11, 121, [])
    assert [turn["plays"] for turn in run("score", *pictures)] == [[], ["CAT"]]


NO_VALUES = replace(SMALL_TABLE, seed=-6)  # Its tiles have no small digit to show a mirror by.
MAT, RUCK = across(4, 2, "MAT"), down(5, 4, "RUCK")


def in_a_mirror(stage, letters):
    return np.ascontiguousarray(stage.photograph(letters).picture[:, ::-1])


@pytest.mark.parametrize(
    ("word", "table", "unsure"),
    [
        ("MAT", NO_VALUES, 2),
        ("NO", NO_VALUES, 2),
        ("TOT", NO_VALUES, 0),
        ("MAP", NO_VALUES, 0),
        ("MAT", SMALL_TABLE, 0),
    ],
)
def test_a_word_is_unsure_if_it_may_run_backwards(run, word, table, unsure):
    picture = in_a_mirror(Stage(table), across(4, 2, word))
    (read,), (turn,) = run("read", picture), run("score", picture)
    assert len(read["unsure"]) == len(turn["unsure"]) == unsure
    assert unsure or turn["plays"] == [word]


@pytest.mark.parametrize("stage", [Stage, ImprovStage])
def test_the_turn_after_a_backwards_word_is_right_or_unsure(run, stage):
    pictures = [in_a_mirror(stage(NO_VALUES), letters) for letters in (MAT, MAT | RUCK)]
    _, second = run("score", *pictures)
    assert (second["tile_score"], second["removed"]) == (4, [])
    assert second["plays"] == ["TRUCK"] or len(second["unsure"]) == 4


@pytest.mark.parametrize("seed", [-1, -2, -3])
def test_a_board_with_a_row_under_a_rim_is_in_doubt(run, seed):
    scene = Stage(Setting(seed, pose=Pose(tilt=10))).photograph(across(7, 5, "TABLE"))
    framed = scene.picture.copy()
    rim = Grid(scene.nodes).window(-1, -1, (2, 17)).corners
    cv2.fillConvexPoly(framed, rim.round().astype(np.int32), (70, 45, 30))
    whole, hidden = run("read", scene.picture, framed)
    assert (whole["grid_in_doubt"], hidden["grid_in_doubt"]) == (False, True)
    assert len(hidden["unsure"]) == sum(map(len, hidden["rows"]))
