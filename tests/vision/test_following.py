"""What earlier pictures and played tiles add to a reading."""

from dataclasses import replace

import numpy as np
import pytest

from tests.support import SMALL_TABLE, across, down, photograph
from vision.render.improv import ImprovStage
from vision.render.stage import Stage
from vision.tiles.follow import Follower
from vision.tiles.improv import CrosswordFollower
from vision.tiles.likeness import by_bare_squares, by_played_letters
from vision.tiles.reading import SURE, read_picture
from vision.tiles.recall import Recall

FIRST, SECOND = across(4, 2, "POEM"), down(5, 3, "P*L")
SHAPE = SMALL_TABLE.shape


@pytest.fixture(scope="module")
def pictures():
    return photograph(FIRST), photograph(FIRST | SECOND)


@pytest.fixture(scope="module")
def readings(pictures, models):
    return [read_picture(picture, models) for picture in pictures]


def doubting(reading, square, chances):
    odds = reading.odds.copy()
    odds[square] = [chances.get(symbol, 0) for symbol in reading.alphabet]
    return replace(reading, odds=odds)


class Counted:
    def __init__(self, net):
        self.net, self.symbols, self.pictures = net, net.symbols, 0
        self.language = net.language

    def __call__(self, pictures):
        self.pictures += len(pictures)
        return self.net(pictures)


def test_a_board_is_searched_for_again_only_once_it_has_moved(models, pictures):
    finder = Counted(models.finder)
    follower = Follower(replace(models, finder=finder))
    follower.read(pictures[0], SHAPE, ())
    searches = finder.pictures
    assert follower.read(pictures[1], SHAPE, FIRST).tiles == FIRST | SECOND
    assert finder.pictures == searches
    assert follower.read(np.roll(pictures[1], 8, axis=1), SHAPE, FIRST).tiles == FIRST | SECOND
    assert finder.pictures > searches


def test_only_changed_tiles_are_read_again(models, pictures, readings):
    letters, recall = Counted(models.letters), Recall.of(pictures[0], readings[0])
    swapped = photograph(FIRST | {(4, 4): "F"})
    assert recall.reread(swapped, readings[0].survey, letters).reading.rows[4] == "..POFM..."
    assert letters.pictures < len(FIRST)


def test_a_doubtful_letter_is_settled_by_its_played_twin(pictures, readings):
    doubtful = doubting(readings[1], (5, 3), {"B": 0.6, "P": 0.4})
    reading = by_played_letters(pictures[1], doubtful, FIRST)
    assert reading.tiles == FIRST | SECOND
    assert reading.confidence[5, 3] > SURE


def test_a_doubtful_letter_with_no_twin_is_left_alone(pictures, readings):
    doubtful = doubting(readings[1], (7, 3), {"L": 0.6, "E": 0.4})
    assert by_played_letters(pictures[1], doubtful, FIRST).tiles[7, 3] == "L"


def test_the_bare_board_tells_a_real_blank_from_a_seeming_one(pictures, readings):
    doubtful = doubting(readings[1], (6, 3), {"*": 0.3, ".": 0.7})
    doubtful = doubting(doubtful, (1, 6), {"*": 0.7, ".": 0.3})
    now, earlier = Recall.of(pictures[1], doubtful), Recall.of(pictures[0], readings[0])
    assert by_bare_squares(pictures[1], now, earlier).tiles == FIRST | SECOND


@pytest.mark.parametrize("has_board", [True, False])
@pytest.mark.parametrize(
    ("first", "second", "flip"),
    [
        (across(4, 2, "MAT"), down(5, 4, "RUCK"), np.s_[:, ::-1]),
        (down(2, 4, "HEX"), across(4, 5, "RAG"), np.s_[::-1]),
        (across(4, 3, "NO"), down(5, 4, "PAL"), np.s_[::-1, ::-1]),
    ],
    ids=["mirrored", "mirrored and turned", "turned"],
)
def test_later_tiles_show_where_a_backwards_word_belongs(
    models, monkeypatch, has_board, first, second, flip
):
    # The letters' own slight lopsidedness must not settle it at the first word.
    monkeypatch.setattr("vision.tiles.reading._MIRROR_COST", 5)
    stage = (Stage if has_board else ImprovStage)(replace(SMALL_TABLE, seed=-6))
    follower = Follower(models) if has_board else CrosswordFollower(models)

    def read(letters, played):
        picture = np.ascontiguousarray(stage.photograph(letters).picture[flip])
        return follower.read(picture, *([SHAPE] if has_board else []), played)

    played = read(first, {}).tiles
    assert [played[s] for s in sorted(played)] == list(first.values())[::-1]
    backwards = read(first | second, played)
    assert backwards.needs_flip
    played = {backwards.after_flip(square): letter for square, letter in played.items()}
    righted = read(first | second, played)
    assert not righted.needs_flip
    assert played.items() <= righted.tiles.items()
    assert list(righted.tiles.values()) == [
        letter for _, letter in sorted((first | second).items())
    ]
