"""What else happens at a table, on rendered films through the real models."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from scorekeeper.layouts.board.watcher import BoardWatcher
from tests.support import SMALL_TABLE, across, down, photograph
from vision.capture.video import FRAME_GAP, Frame
from vision.render.stage import Stage
from vision.render.viewpoint import Pose

TABLE = replace(SMALL_TABLE, shape=(11, 11), fill=0.62, size=(800, 600))
CAT, OY = across(5, 4, "CAT"), down(6, 6, "OY")
CORNER = (9, 1)


@pytest.fixture(scope="module")
def shot():
    stage = Stage(TABLE)
    return lambda tiles, **more: stage.photograph(tiles, **more).picture


@pytest.fixture
def watcher(manager, models):
    return BoardWatcher(manager, models)


@pytest.fixture
def show(watcher):
    times = iter(np.arange(0, 999, 0.5))

    def show(picture, seconds=5):
        for _ in range(2 * seconds):
            watcher.see_frame(Frame(picture, next(times)))

    return show


def shadowed(picture):
    """With a hard edge, through the middle of the first word."""
    light = np.ones(picture.shape, np.float32)
    cv2.fillConvexPoly(light, np.array([(0, 0), (470, 0), (330, 600), (0, 600)]), (0.4,) * 3)
    return (picture * cv2.blur(light, (5, 5))).astype(np.uint8)


def lamplit(picture):
    glow = np.linspace(1.6, 1.05, picture.shape[1])[:, None] * (1, 0.88, 0.7)
    return np.clip(picture * glow, 0, 255).astype(np.uint8)


@pytest.mark.parametrize(
    ("more", "light"),
    [({}, shadowed), ({}, lamplit), ({"nudged": [(5, 4)]}, None), ({"mug": CORNER}, None)],
    ids=["shadow", "lamp", "nudge", "mug"],
)
def test_it_makes_no_turn_loses_no_tile_and_delays_nothing(players, show, shot, more, light):
    light = light or np.asarray
    show(shot(CAT))
    log = players.session.log
    show(light(shot(CAT, **more)), 7)
    assert players.session.log is log
    assert not players.session.table.seen.changed
    show(light(shot(CAT | OY, **more)))
    assert players.story == ["Ann CAT", "Bob OY"]


def test_a_mug_set_down_with_the_tiles_delays_nothing(players, show, shot):
    show(shot({}), 1)
    show(shot(CAT, mug=CORNER))
    assert players.story == ["Ann CAT"]


def test_a_mug_that_was_always_there_stops_no_game(players, show, shot):
    show(shot(CAT, mug=CORNER), 25)
    show(shot(CAT | OY, mug=CORNER))
    assert players.story == ["Ann CAT", "Bob OY"]


@pytest.mark.parametrize("mug", [None, (1, 9)])
def test_a_hand_resting_on_an_empty_corner_is_no_mug(players, show, shot, mug):
    show(shot({}), 1)
    show(shot({}, mug=mug), 1)
    show(shot(CAT, hand=(10, 0), mug=mug), 25)
    assert players.story == []
    show(shot(CAT | across(5, 7, "S"), mug=mug))
    assert players.story == ["Ann CATS"]


def test_a_mug_that_may_hide_the_end_of_a_word_holds_the_turn(players, watcher, show, shot):
    show(shot({}), 1)
    show(shot(CAT, mug=(5, 8)), 25)
    assert players.story == []
    assert "in the way" in watcher.sight.problem


def test_frames_are_asked_for_often_only_while_something_moves(watcher, show, shot):
    show(shot({}), 4)
    assert watcher.sight.frame_gap > FRAME_GAP
    watcher.see_frame(Frame(shot(CAT), 4))
    assert watcher.sight.stirring


@pytest.mark.parametrize(("seed", "spin"), [(-200, 0), (-201, 90), (-204, 20)])
def test_a_game_is_read_from_a_laptop_on_the_table(players, watcher, show, seed, spin):
    laptop = replace(SMALL_TABLE, seed=seed, shape=(15, 15), pose=Pose(60, spin), size=(1280, 720))
    first, second = across(7, 3, "GRAPHS"), down(1, 5, "BAZOOK")
    show(photograph(first, laptop))
    show(photograph(first | second, laptop))
    assert players.story == ["Ann GRAPHS", "Bob BAZOOK"]
    assert watcher.sight.problem is None
