"""A deck that has both a picture and its mirror image."""

import json

import cv2
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from scorekeeper.decks.deck import Deck
from scorekeeper.decks.teaching import teach_spread
from tableside._cli import main
from tests.decks.tables import photograph
from vision.cards.taught.reading import TOSS_UP
from vision.render.cards.table import Laid
from vision.render.starter.render import card_face

BENT = [
    (-30, 32),
    (-30, -20),
    (8, -20),
    (8, -34),
    (36, -11),
    (8, 12),
    (8, -2),
    (-12, -2),
    (-12, 32),
]
STRAIGHT = [(-36, 10), (-36, -10), (6, -10), (6, -28), (36, 0), (6, 28), (6, 10)]
LEFT, RIGHT = -1, 1


def card(arrow, way, other, x, y=0, degrees=0):
    """A starter card with an arrow in place of its upper picture."""
    face = card_face(0, other, 4).copy()
    height, width = face.shape[:2]
    face[height // 24 : height // 2 - 6, width // 16 : -width // 16] = (250, 240, 200)
    points = np.multiply(arrow, (way, 1)) * width / 125 + (width / 2, height / 4)
    cv2.fillPoly(face, [points.astype(np.int32)], (190, 30, 30), cv2.LINE_AA)
    return Laid(face, x, y, degrees)


def spread(arrow, ways):
    cards = [card(arrow, way, n + 1, 8 * n - 16, 0, 180 * (n % 2)) for n, way in enumerate(ways)]
    return photograph(cards)


@pytest.fixture
def run(tmp_path):
    def run(picture, *arguments):
        Image.fromarray(picture).save(tmp_path / "a.png")
        return CliRunner().invoke(main, [*arguments, str(tmp_path / "a.png")]).stdout

    return run


def ruling(run, first, second, step=1):
    picture = photograph([card(BENT, first, 1, -8, 0, 10), card(BENT, second, 3, 8, 0, 170)], -2)
    return json.loads(run(picture[:, ::step], "match", "--deck", "Ours", "--json"))


def test_they_are_two_pictures_through_a_plain_camera_or_a_mirrored_one(run):
    said = run(spread(BENT, [LEFT, RIGHT, RIGHT, LEFT, RIGHT]), "deck", "teach", "Ours")
    assert "with 7 pictures" in said
    for step in (1, -1):
        assert ruling(run, LEFT, RIGHT, step)["match"] is False
        assert ruling(run, LEFT, LEFT, step)["shared"] == ruling(run, LEFT, LEFT)["shared"] != []


def test_one_that_was_never_taught_does_not_match_the_other(run):
    run(spread(BENT, [LEFT] * 5), "deck", "teach", "Ours")
    assert [ruling(run, LEFT, RIGHT, step)["match"] for step in (1, -1)] == [None, None]


def test_a_straight_arrow_is_never_sure_since_its_card_may_be_turned_round():
    deck = teach_spread(Deck("Ours"), spread(STRAIGHT, [LEFT, RIGHT, LEFT, RIGHT]), "a").deck
    (seen,) = deck.reader().read_photo(photograph([card(STRAIGHT, RIGHT, 1, 0)], -2))
    assert sorted(half.sureness for half in seen.halves) == [TOSS_UP, 1]
