from dataclasses import replace

import pytest

from tests.support import SMALL_TABLE
from vision.motion.hands import Hands, degrees_apart
from vision.render.film import Film
from vision.render.stage import Stage
from vision.tiles.grid import Grid


@pytest.mark.parametrize(
    ("square", "bearing"), [((0, 4), 160), ((0, 1), 165), ((8, 6), 345), ((8, 3), 195)]
)
def test_a_hand_that_grazes_a_second_edge_is_of_one_arm(square, bearing):
    stage = Stage(replace(SMALL_TABLE, fill=0.9))
    film, hands, grid = Film(stage), Hands(20), Grid(stage.photograph({}).nodes)
    for frame in (*film.wait(2), *film.move({square: "A"}, player=2, bearing=bearing)):
        hands.see(frame)
    side = hands.side_reaching(grid.around(grid.centres[square], 2.5), 0)
    assert side is not None
    assert degrees_apart(side, bearing) < 40


def test_of_two_visits_to_a_place_the_later_is_the_one_that_counts():
    stage = Stage(SMALL_TABLE)
    film, hands, grid = Film(stage), Hands(20), Grid(stage.photograph({}).nodes)
    for bearing in (90, 270):
        for frame in (*film.wait(1), *film.move({(4, 4): "A"}, player=bearing, bearing=bearing)):
            hands.see(frame)
    assert hands.side_reaching(grid.around(grid.centres[4, 4], 2.5), 0) == pytest.approx(
        270, abs=20
    )
