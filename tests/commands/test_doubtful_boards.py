"""What cannot be seen, or is no letter, is never given as sure."""

import json

import cv2
import numpy as np
import pytest
from PIL import Image

from tests.support import SMALL_TABLE, across, down, tableside
from vision.render.stage import Stage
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
