"""How doubtful readings are settled, with the odds given by hand."""

import numpy as np
import pytest

from scorekeeper.lingo.commands import Correct
from scorekeeper.lingo.seeing import after_seeing
from tests.support import across
from vision.tiles.grid import Grid, node_coordinates
from vision.tiles.inputs import SYMBOLS, Content
from vision.tiles.reading import Reading
from vision.tiles.survey import Survey

CAT = across(7, 6, "CAT")


def reading(certain, doubtful=()):
    grid, odds = Grid(30 * node_coordinates((15, 15))), np.zeros((15, 15, len(SYMBOLS)))
    for square, symbol, chance in [
        *((s, letter, 0.9999) for s, letter in certain.items()),
        *doubtful,
    ]:
        odds[square][SYMBOLS.index(symbol)] = chance
    odds[..., -1] = 1 - odds.sum(axis=-1)
    content = np.zeros((15, 15, len(Content)))
    content[..., Content.EMPTY] = 1
    return Reading(Survey(grid, content, grid.centres), odds)


@pytest.fixture
def see(players):
    def see(*arguments):
        table, seen = players.table, reading(*arguments)
        table.change(table.snapshot.revision, lambda sitting: after_seeing(sitting, seen, None))
        return "".join(t.letter if t.sure else f"({t.letter})" for t in players.sitting.open_tiles)

    return see


def test_a_faint_blank_that_completes_a_word_is_taken_but_marked(see):
    assert see(across(7, 6, "C.T"), [((7, 7), "*", 0.3)]) == "C(*)T"


def test_a_faint_blank_off_the_line_is_dropped_but_marked(players, see):
    assert see(CAT, [((8, 6), "*", 0.7)]) == "CAT"
    assert players.sitting.seen.doubtful == {(8, 6)}


def test_an_illegal_turn_that_is_plainly_there_is_reported(see):
    assert see(CAT | {(1, 1): "Q"}) == "QCAT"


def test_an_accepted_letter_is_locked(players, see):
    see(CAT)
    players.play(7, 6, "across", "CAT")
    assert see(across(7, 6, "CRT")) == ""
    assert not players.sitting.seen.gone


def test_a_denied_tile_stays_out_until_a_real_one_lands_there(players, see):
    see(CAT | {(7, 9): "*"})
    players.do(Correct((7, 9), "."))
    assert see(CAT | {(7, 9): "*"}) == "CAT"
    assert see(CAT | {(7, 9): "S"}) == "CATS"
