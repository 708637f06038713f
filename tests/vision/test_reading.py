"""The shipped models, on rendered scenes whose seeds training never uses."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support import SMALL_TABLE, across, down, photograph, rows_of
from vision.errors import NoBoard, VisionError
from vision.render.crosswords import crossword
from vision.render.rng import Rng
from vision.render.stage import Setting, Stage
from vision.render.viewpoint import Pose
from vision.tiles.aim import Trouble, trouble_with
from vision.tiles.follow import Follower
from vision.tiles.grid import Grid
from vision.tiles.models import load_models
from vision.tiles.reading import read_picture

WORDS = across(4, 2, "GR*SP") | down(1, 3, "FLU.Y")


def share_read(models, setting, mirrored=False):
    """Of the squares with a tile in the truth or the reading. The size must be exactly right."""
    rows, cols = setting.shape
    letters = crossword(setting.shape, rows * cols // 3, Rng(setting.seed))
    picture = photograph(letters, setting)
    reading = read_picture(cv2.flip(picture, 1) if mirrored else picture, models)
    assert reading.shape == setting.shape
    pairs = zip("".join(reading.rows), "".join(rows_of(setting.shape, letters)), strict=True)
    return np.mean([read == true for read, true in pairs if (read, true) != (".", ".")])


@pytest.mark.parametrize(
    "shape", [(5, 5), (6, 6), (8, 8), (11, 11), (9, 12), (15, 15), (19, 19), (21, 21)]
)
def test_boards_of_every_size(models, shape):
    settings = [Setting(-seed - 10 * sum(shape), shape, Pose(15, 5)) for seed in range(3)]
    assert np.mean([share_read(models, setting) for setting in settings]) > 0.95


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize(
    ("tilt", "spin"), [(0, 45), (20, 90), (30, 200), (45, 0), (45, 130), (45, 270)]
)
def test_any_rotation_tilt_and_mirroring(models, tilt, spin, mirrored):
    setting = Setting(-1000 - tilt - spin, pose=Pose(tilt, spin), size=(1600, 1200), fill=0.85)
    assert share_read(models, setting, mirrored) > 0.93


@pytest.mark.parametrize(
    ("size", "fill"), [((1920, 1440), 0.9), ((1920, 1440), 0.2), ((320, 240), 0.9)]
)
def test_a_board_large_or_small_in_the_picture(models, size, fill):
    picture = photograph(WORDS, replace(SMALL_TABLE, size=size, fill=fill))
    assert read_picture(picture, models).rows == rows_of((9, 9), WORDS)


def test_a_checked_tablecloth_with_more_squares_is_passed_over(models):
    scene = Stage(replace(SMALL_TABLE, size=(1000, 750), fill=0.45)).photograph(WORDS)
    lines = (np.indices(scene.picture.shape[:2]) % 38 < 4).any(axis=0)
    cloth = np.where(lines[..., None], (240, 240, 230), (40, 110, 90)).astype(np.uint8)
    board = np.zeros(lines.shape, np.uint8)
    cv2.fillConvexPoly(board, Grid(scene.nodes).padded(1).corners.astype(np.int32), 1)
    picture = np.where(board[..., None], scene.picture, cloth)
    assert read_picture(picture, models).rows == rows_of((9, 9), WORDS)


def test_a_letter_laid_facing_another_player_is_still_read(models):
    scene = Stage(replace(SMALL_TABLE, pose=Pose())).photograph(WORDS)
    left, top, width, height = cv2.boundingRect(scene.tops[4, 2].astype(np.float32))
    face = scene.picture[top : top + height, left : left + width]
    face[:] = face[::-1, ::-1].copy()
    assert read_picture(scene.picture, models).rows == rows_of((9, 9), WORDS)


def test_with_no_board_the_crossword_is_boxed(models):
    picture = photograph(WORDS | across(8, 7, "OX"), replace(SMALL_TABLE, has_board=False))
    assert read_picture(picture, models).rows == (".F...", ".L...", ".U...", "GR*SP", ".Y...")


@pytest.mark.parametrize(
    "picture",
    [
        np.zeros((480, 640, 3), np.uint8),
        np.zeros((1, 1, 3), np.uint8),
        np.full((2, 2000, 3), 200, np.uint8),
        np.random.default_rng(0).integers(0, 255, (480, 640, 3), np.uint8),
        (240 - (np.indices((480, 640, 3))[:2] // 40 % 2).sum(axis=0) * (10, 70, 70)).astype(
            np.uint8
        ),
    ],
    ids=["black", "one pixel", "sliver", "noise", "gingham"],
)
def test_a_picture_of_nothing_has_no_board(models, picture):
    with pytest.raises(NoBoard):
        read_picture(picture, models)


def test_squares_under_a_hand_are_unsure(models):
    reading = read_picture(Stage(SMALL_TABLE).photograph(WORDS, hand=(4, 4)).picture, models)
    assert (4, 4) in reading.unsure
    assert np.median(reading.confidence[reading.visible]) > 0.99


@pytest.mark.parametrize(
    ("setting", "spoil", "trouble"),
    [
        (SMALL_TABLE, lambda p: p, None),
        (SMALL_TABLE, lambda p: p // 12, Trouble.TOO_DARK),
        (SMALL_TABLE, lambda p: np.full_like(p, 150), Trouble.NO_BOARD),
        (SMALL_TABLE, lambda p: p[:340], Trouble.CUT_OFF),
        (replace(SMALL_TABLE, size=(160, 120), fill=0.95), lambda p: p, None),
        (replace(SMALL_TABLE, size=(128, 96), fill=0.85), lambda p: p, Trouble.TOO_FAR),
        (replace(SMALL_TABLE, pose=Pose(tilt=60)), lambda p: p, None),
        (replace(SMALL_TABLE, pose=Pose(tilt=68)), lambda p: p, Trouble.TOO_STEEP),
    ],
)
def test_the_aim_check_says_what_is_wrong(models, setting, spoil, trouble):
    picture = spoil(photograph(WORDS, setting))
    assert trouble_with(picture, Follower(models).read(picture, (15, 15), ())) is trouble


def test_corners_placed_by_hand_may_start_anywhere(models):
    scene = Stage(SMALL_TABLE).photograph(WORDS)
    grid = Grid.from_corners(np.roll(Grid(scene.nodes).corners, 1, axis=0) + 2, (9, 9))
    assert Follower(models).read(scene.picture, (15, 15), (), grid).rows == rows_of((9, 9), WORDS)


def test_missing_weights_are_named(tmp_path):
    with pytest.raises(VisionError, match=r"finder\.onnx is missing or damaged"):
        load_models(tmp_path)


def test_a_seed_always_gives_the_same_scene():
    assert np.array_equal(photograph(WORDS), photograph(WORDS))
    assert not np.array_equal(photograph(WORDS), photograph(WORDS, replace(SMALL_TABLE, seed=4)))
