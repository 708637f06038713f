import numpy as np
import pytest

from tests.card_games.support import cloth, laid
from vision.capture.video import Frame
from vision.motion.registration import Registration
from vision.motion.stillness import Motion
from vision.render.cards.table import CardSetting
from vision.render.faces.film import FaceFilm


def test_one_card_rests_while_another_moves_and_the_exposure_hunts():
    motion, rng = Motion(), np.random.default_rng(0)
    for time, gain in enumerate((1, 0.7, 0.8, 1.15, 0.9), 1):
        scene = cloth().photograph([laid("Owl/Cat", -8), laid("Bee/Fox", 4 + min(time, 3))])
        noisy = scene.picture * gain + rng.normal(0, 4, scene.picture.shape)
        motion.see(Frame(noisy.clip(0, 255).astype(np.uint8), time))
    assert [motion.last_moved(corners) for corners in scene.corners] == [1, 3]


def test_the_edges_of_what_has_passed_do_not_hide_what_comes_next():
    motion, rng = Motion(), np.random.default_rng(0)
    for time in range(1, 41):
        picture = np.full((120, 240, 3), 230, np.uint8)
        for left, top in rng.integers(20, 72, (6, 2)):
            picture[top : top + 8, left : left + 8] = 30
        motion.see(Frame(picture, time))
    motion.see(Frame(np.full((120, 240, 3), 230, np.uint8), 41))
    for time, left in enumerate(range(24, 72, 4), 42):
        picture = np.full((120, 240, 3), 230, np.uint8)
        picture[24:76, left : left + 2] = 30
        motion.see(Frame(picture, time))
        assert (motion.stirred[26:74, left : left + 3] == time).any(axis=1).all()


@pytest.mark.parametrize(("share", "is_undone"), [(0.08, True), (0.14, False)])
def test_a_knock_is_undone_but_a_new_aim_is_not(share, is_undone):
    picture, registration = cloth().photograph([laid("Owl/Cat", -8)]).picture, Registration()
    width = picture.shape[1]
    for step in range(9):
        shifted = np.roll(picture, round(width * share * step / 8), axis=1)
        steady = registration.steadied(Frame(shifted, step / 8)).picture
    difference = np.abs(steady.astype(int) - picture)[:, width // 4 : -width // 4].mean()
    assert (difference < 3) == is_undone


@pytest.mark.parametrize("table", [-901559, -196174], ids=["wood", "cloth"])
def test_wobble_is_undone_on_a_plain_table_with_one_card(table):
    film = FaceFilm("standard", CardSetting(table, 56, (1280, 720), wear=0.3))
    film.cut_to([film.card("7H")])
    registration, rng, middles = Registration(), np.random.default_rng(0), []
    for step in range(8):
        shaken = np.roll(film.photo, rng.integers(-6, 7, 2), (0, 1))
        steady = registration.steadied(Frame(shaken, step / 8)).picture[200:520, 480:800]
        middles.append(
            np.argwhere(steady.min(axis=2) > 0.8 * steady.min(axis=2).max()).mean(axis=0)
        )
    assert np.ptp(middles, axis=0).max() < 2.5
