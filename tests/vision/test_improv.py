"""Following games with no board, on rendered scenes whose seeds training never uses."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tests.support import across, down
from vision.render.film import Film
from vision.render.improv import ImprovStage, random_game
from vision.render.rng import Rng
from vision.render.stage import Setting
from vision.render.viewpoint import Pose
from vision.tiles.aim import Trouble, trouble_with
from vision.tiles.improv import CrosswordFollower
from vision.tiles.reading import read_picture

SETTING = Setting(-24, (11, 11), Pose(tilt=20, spin=10, distance=2), (800, 600))
FIRST, SECOND, THIRD = across(5, 3, "GRASP"), down(2, 4, "FLU.RY"), across(3, 1, "HAZ.ED")
CROSSWORD = FIRST | SECOND | THIRD


@pytest.fixture(scope="module")
def stage():
    return ImprovStage(SETTING)


@pytest.fixture
def follower(models):
    return CrosswordFollower(models)


def shifted(letters, by):
    return {(row + by[0], col + by[1]): letter for (row, col), letter in letters.items()}


def offset(reading, letters):
    return np.subtract(min(reading.tiles), min(letters)).tolist()


def surely_empty(reading, squares):
    at = tuple(np.subtract(list(squares), reading.origin).T)
    covered = set(squares) <= reading.symbols.keys()
    return covered and reading.visible[at].all() and reading.occupied[at].max() < 0.03


@pytest.mark.parametrize("seed", [-301, -303])
def test_a_whole_game_that_is_turned_and_littered(follower, seed):
    rng = Rng(seed)
    stage, laid, played, by = ImprovStage(replace(SETTING, seed=seed)), {}, {}, None
    for turn in random_game(SETTING.shape, 6, rng):
        laid |= turn
        scene = stage.turned(rng.uniform(0, 360)).littered(6, laid).photograph(laid)
        reading = follower.read(scene.picture, played)
        by = by or offset(reading, turn)
        played |= shifted(turn, by)
        assert reading.tiles == played
        rows = reading.rows
        assert set(rows[0] + rows[-1] + "".join(row[0] + row[-1] for row in rows)) == {"."}


def test_the_first_word_is_centred_and_keeps_its_squares_as_it_grows(follower, stage):
    start = across(5, 5, "ASP")
    first = follower.read(stage.photograph(start).picture, {})
    assert first.tiles == across(0, -1, "ASP")
    assert follower.read(stage.photograph(FIRST).picture, {}).tiles == across(0, -3, "GRASP")
    turned = stage.turned(130).photograph(FIRST | across(5, 8, "S")).picture
    assert follower.read(turned, {}).tiles == across(0, -3, "GRASPS")


def test_a_hand_over_the_first_word_does_not_move_it(follower, stage):
    follower.read(stage.photograph(across(5, 5, "ASP")).picture, {})
    covered = follower.read(stage.photograph(FIRST, hand=(5, 5)).picture, {})
    assert covered is None or covered.survey.hidden.any()
    assert follower.read(stage.photograph(FIRST).picture, {}).tiles == across(0, -3, "GRASP")


def test_a_heap_and_a_rack_are_no_first_turn(follower, stage):
    picture = (
        stage.turned(0, (0, 1)).littered(15, FIRST).photograph(across(10, 2, "QUIETLY")).picture
    )
    assert follower.read(picture, {}) is None
    assert trouble_with(picture, None, improv=True) is Trouble.NO_TILES


@pytest.mark.parametrize("played", [{}, across(0, -1, "JOT")])
def test_a_short_word_beside_a_larger_heap_and_rack(follower, stage, played):
    word = across(5, 4, "JOT")
    scene = stage.littered(15, word).photograph(word | across(10, 2, "QUIETLY"))
    assert follower.read(scene.picture, played).tiles == across(0, -1, "JOT")


@pytest.mark.parametrize("mirrored", [False, True])
@pytest.mark.parametrize("degrees", [90, 200])
def test_a_symmetric_layout_is_told_by_its_letters(follower, stage, degrees, mirrored):
    cross, new = across(5, 3, "GRASP") | down(3, 5, "FL.KE"), across(5, 8, "S")
    picture = stage.turned(degrees, (1, -0.5)).photograph(cross | new).picture
    reading = follower.read(cv2.flip(picture, 1) if mirrored else picture, shifted(cross, (-9, -7)))
    assert reading.tiles == shifted(cross | new, (-9, -7))


def test_tiles_join_through_a_played_tile_that_cannot_be_seen(follower, stage):
    seen = across(5, 3, "GR.SP") | down(2, 7, "CAM")
    assert follower.read(stage.photograph(seen).picture, across(5, 3, "GR*SP")).tiles == seen


@pytest.mark.parametrize("turn", [down(4, 7, "S.L.NT"), down(5, 3, "..OST"), down(6, 4, "U.H")])
def test_a_word_goes_on_beyond_a_hole(follower, stage, turn):
    assert follower.read(stage.photograph(FIRST | turn).picture, FIRST).tiles == FIRST | turn


def test_a_first_word_goes_on_beyond_a_hole(follower, stage):
    word = across(5, 2, "GH.STS")
    reading = follower.read(stage.photograph(word).picture, {})
    assert reading.tiles == shifted(word, offset(reading, word))


def test_a_row_that_only_lies_near_is_ignored(follower, stage):
    assert (
        follower.read(stage.photograph(FIRST | across(7, 3, "JOKE")).picture, FIRST).tiles == FIRST
    )


def test_letters_that_the_nets_do_not_know(follower, stage):
    played = FIRST | SECOND | {(5, 3): "Ж", (5, 5): "Ä", (2, 4): "Þ"}
    assert follower.read(stage.photograph(CROSSWORD).picture, played).tiles == CROSSWORD


def test_a_first_word_corrected_throughout_is_known_by_its_looks(follower, stage):
    seen = follower.read(stage.photograph(FIRST).picture, {})
    played, by = dict(zip(seen.tiles, "ЖЮРИЯ", strict=True)), offset(seen, FIRST)
    for degrees in (100, 250):
        reading = follower.read(stage.turned(degrees).photograph(FIRST | SECOND).picture, played)
        assert reading.tiles == shifted(FIRST | SECOND, by)


def test_a_turn_taken_back_reads_as_empty(follower, stage):
    reading = follower.read(stage.turned(70).photograph(FIRST).picture, FIRST | SECOND)
    assert reading.tiles == FIRST
    assert surely_empty(reading, SECOND)


def test_the_only_turn_taken_back_is_told_from_a_covered_table(follower, stage):
    follower.read(stage.photograph(FIRST).picture, FIRST)
    bare = stage.photograph({}).picture
    assert follower.read(np.full_like(bare, (60, 90, 160)), FIRST) is None
    assert follower.read(stage.photograph(FIRST, hand=(5, 5)).picture, FIRST) is None
    assert surely_empty(follower.read(bare, FIRST), FIRST)


def test_tiles_under_a_sheet_of_paper_have_not_been_taken_back(follower, stage):
    scene = stage.photograph(FIRST | SECOND)
    follower.read(scene.picture, FIRST | SECOND)
    scene.picture[: int(scene.nodes[4, 4, 1])] = 235
    reading = follower.read(scene.picture, FIRST | SECOND)
    assert reading is None or not surely_empty(reading, [(2, 4)])


def test_another_crossword_is_not_taken_for_this_one(follower, stage):
    follower.read(stage.photograph(CROSSWORD).picture, CROSSWORD)
    other = across(5, 3, "MONTH") | down(2, 4, "BIV.UK") | across(3, 1, "JEW.CO")
    assert follower.read(stage.photograph(other).picture, CROSSWORD) is None


def test_a_tile_that_could_be_at_either_end_is_not_guessed(follower, stage):
    assert follower.read(stage.photograph(across(5, 4, "EEE")).picture, across(0, 0, "EE")) is None


def test_a_filmed_hand_never_leaves_tiles_misplaced(follower, stage):
    film = Film(stage)
    list(film.move(FIRST | SECOND))
    film.cut_to(stage.turned(45))
    troubles = []
    for frame in film.move(THIRD):
        reading = follower.read(frame.picture, FIRST | SECOND)
        troubles.append(trouble_with(frame.picture, reading, improv=True))
        if troubles[-1] is None:
            assert reading.tiles.items() <= CROSSWORD.items()
    assert Trouble.HAND_OVER_TILES in troubles
    assert follower.read(next(film.wait(1)).picture, FIRST | SECOND).tiles == CROSSWORD


@pytest.mark.parametrize(
    ("change", "rows", "trouble"),
    [
        ({}, 600, None),
        ({}, 370, Trouble.TILES_CUT_OFF),
        ({"fill": 0.22}, 600, Trouble.TILES_TOO_FAR),
        ({"pose": Pose(tilt=60, distance=2)}, 600, Trouble.TILES_TOO_STEEP),
    ],
)
def test_the_aim_check_speaks_of_tiles(follower, change, rows, trouble):
    picture = ImprovStage(replace(SETTING, **change)).photograph(CROSSWORD).picture[:rows]
    assert trouble_with(picture, follower.read(picture, CROSSWORD), improv=True) is trouble


def test_one_photo_of_rows_that_drift_far(models):
    stage = ImprovStage(SETTING, drift=0.5).littered(10, CROSSWORD)
    reading = read_picture(stage.photograph(CROSSWORD).picture, models)
    assert reading.tiles == shifted(CROSSWORD, (-2, -1))


def test_one_photo_of_a_word_that_fills_it(models):
    stage = ImprovStage(replace(SETTING, shape=(1, 3), fill=0.7))
    assert read_picture(stage.photograph(across(0, 0, "JOT")).picture, models).rows == ("JOT",)
