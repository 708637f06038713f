"""A board in a living room, on rendered films through the real models."""

from dataclasses import replace

import numpy as np
import pytest

from scorekeeper.layouts.board.watcher import BoardWatcher
from tests.support import SMALL_TABLE, across, down
from vision.capture.video import Frame
from vision.motion.registration import Registration
from vision.render.film import Film
from vision.render.living_room import LivingRoom
from vision.render.stage import Stage

TABLE = replace(SMALL_TABLE, fill=0.7)
CAT, OY, ES = across(4, 3, "CAT"), down(5, 5, "OY"), across(6, 6, "ES")
ANN, BOB, CY = 90, 210, 330
CALM = LivingRoom(0, 0, 0, 0, 0, 0, 0, 0)


@pytest.fixture
def film():
    return Film(Stage(TABLE))


@pytest.fixture
def watcher(manager, models):
    return BoardWatcher(manager, models)


@pytest.fixture
def watch(watcher):
    registration = Registration()

    def watch(*clips, room=CALM):
        for clip in clips:
            for frame in room.film(clip):
                watcher.see_frame(registration.steadied(frame))

    return watch


def turn(film, letters, bearing, then=5):
    yield from film.move(letters, player=bearing, bearing=bearing)
    yield from film.wait(then)


@pytest.mark.parametrize(
    "trouble",
    [{"jitter": 0.004, "drift": 0.02}, {"shadow": 0.5}, {"blur": 0.003, "exposure": 0.25}],
    ids=["wobble", "shadow", "hunting"],
)
def test_a_restless_picture_neither_joins_nor_splits_turns(players, film, watch, trouble):
    turns = turn(film, CAT, ANN), turn(film, OY, BOB), turn(film, ES, CY)
    watch(film.wait(1), *turns, room=replace(CALM, **trouble))
    assert players.story == ["Ann CAT", "Bob OY", "Cy ES"]


def test_a_word_that_its_player_pauses_in_is_one_turn(players, film, watch):
    watch(film.wait(1), turn(film, CAT, ANN), turn(film, down(5, 5, "O"), BOB, then=10))
    watch(turn(film, down(6, 5, "Y"), BOB))
    assert players.story == ["Ann CAT", "Bob OY"]


def test_so_is_one_that_they_finish_with_their_other_hand(players, film, watch):
    watch(
        film.wait(1), turn(film, CAT, ANN), turn(film, OY, BOB), turn(film, across(6, 6, "E"), CY)
    )
    watch(turn(film, across(6, 7, "S"), CY + 30))
    assert players.story == ["Ann CAT", "Bob OY", "Cy ES"]


def test_another_player_who_goes_on_with_the_line_has_a_turn_of_their_own(players, film, watch):
    watch(film.wait(1), turn(film, CAT, ANN), turn(film, across(4, 6, "S"), BOB))
    assert players.story == ["Ann CAT", "Bob S"]


def test_a_player_who_is_skipped_has_passed(players, film, watch):
    watch(film.wait(1), turn(film, CAT, ANN), turn(film, OY, BOB), turn(film, ES, CY))
    watch(turn(film, down(5, 3, "A"), BOB))
    assert players.story[3:] == ["Ann passes", "Bob A"]


def test_a_camera_that_is_waved_about_is_named_as_the_trouble(players, film, watcher):
    rng = np.random.default_rng(0)
    for frame in film.wait(9):
        watcher.see_frame(
            Frame(np.roll(frame.picture, rng.integers(-40, 40, 2), (0, 1)), frame.time)
        )
    assert "camera keeps moving" in watcher.sight.problem
    for frame in film.wait(3):
        watcher.see_frame(frame)
    assert watcher.sight.problem is None


def test_a_hand_that_keeps_a_turn_open_is_named_within_ten_seconds(players, film, watch, watcher):
    watch(film.wait(1), turn(film, CAT, ANN, then=1))
    began, last = next(film.wait(1)).time, 0
    while last < began + 9.5:
        for frame in film.move(CAT, player=BOB, bearing=BOB):
            if (last := frame.time) < began + 9.5:
                watch([frame])
    assert players.story == []
    assert watcher.sight.problem


def test_a_hand_that_hovers_by_new_tiles_holds_the_turn_for_a_while(players, film, watch):
    watch(film.wait(1))
    *laying, hovering = film.move(down(3, 8, "CAT"), player=ANN, bearing=0)
    watch(laying, (Frame(hovering.picture, frame.time) for frame in film.wait(8)))
    assert players.story == []
    watch(Frame(hovering.picture, frame.time) for frame in film.wait(20))
    assert players.story == ["Ann CAT"]


def test_a_play_that_cannot_stand_alone_is_finished_by_an_arm_that_was_not_seen(
    players, film, watch
):
    watch(film.wait(1), turn(film, CAT, ANN), turn(film, across(2, 3, "O"), BOB))
    list(turn(film, across(3, 3, "A"), BOB))  # These frames never reach the camera.
    watch(film.wait(6))
    assert players.story == ["Ann CAT", "Bob OA"]


def test_a_word_whose_arm_was_not_seen_is_not_given_to_the_last_arm(players, film, watch):
    watch(film.wait(1), turn(film, CAT, ANN), turn(film, OY, BOB), turn(film, ES, CY))
    list(turn(film, down(5, 3, "A"), ANN, then=0))  # These frames never reach the camera.
    watch(film.wait(6))
    assert players.story[3:] == ["Ann A"]
