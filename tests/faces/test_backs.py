"""Face-down cards and draws, on rendered films through the real models."""

from dataclasses import replace
from itertools import chain

import numpy as np
import pytest

from vision.cards.indexed.reading import reader
from vision.cards.seen import BACK
from vision.cards.tracker import CardTracker
from vision.motion.hands import Arm, Hands, degrees_apart
from vision.render.faces.film import TABLE, FaceFilm


@pytest.fixture
def film():
    return FaceFilm("standard", replace(TABLE, span=40, size=(720, 480)))


@pytest.fixture
def looks(film):
    tracker = CardTracker(reader("standard"), finds_backs=True)

    def looks(*clips):
        return [look for frame in chain(*clips, film.wait(1)) if (look := tracker.see_frame(frame))]

    looks()
    return looks


def test_backs_that_are_laid_are_counted_and_never_named(film, looks):
    seen = looks(film.land(BACK, BACK))
    assert sum(len(look.laid_down) for look in seen) == 2
    assert not any(look.faces for look in seen)


def test_a_back_that_is_laid_on_another_is_new_and_a_passing_hand_lays_none(film, looks):
    looks(film.land(BACK))
    assert sum(len(look.laid_down) for look in looks(film.land(BACK, bearing=200))) == 1
    assert not any(look.laid_down for look in looks(film.slap()))


def test_a_hand_that_comes_to_a_pile_of_backs_has_drawn(film, looks):
    film.cut_to([stock := film.card(BACK, (-8, 0))])
    looks()
    (drawn,) = (back for look in looks(film.draw(stock, 270)) for back in look.drawn_from)
    assert degrees_apart(drawn.side, 270) < 30


def test_a_hand_that_lays_a_card_beside_them_has_not(film, looks):
    film.cut_to([film.card(BACK, (-4, 0))])
    looks()
    assert not any(look.drawn_from for look in looks(film.land("7H", at=(4, 0), bearing=180)))


def test_a_neighbour_who_reached_farther_a_moment_ago_does_not_hide_a_draw():
    hands, pile = Hands(20), np.array([(620, 140), (740, 140), (740, 210), (620, 210)])
    neighbour, drawing = Arm(1, 205, np.array([714, 20])), Arm(3, 178, np.array([672, 200]))
    hands._recent.extend([neighbour, drawing])
    assert hands.farthest_reaching(pile, 0, 3) is drawing
