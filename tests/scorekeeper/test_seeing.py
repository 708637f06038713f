"""The camera and the players together, with each reading's odds given by hand."""

import numpy as np
import pytest

from referee.games.lingo.settings import Settings
from scorekeeper.layouts.board.amending import Correct, Remove
from scorekeeper.layouts.board.moving import Done
from scorekeeper.layouts.board.seeing import OtherBoard, after_seeing
from scorekeeper.session.game_session import Undo
from tests.support import across, down
from vision.tiles.grid import Grid, node_coordinates
from vision.tiles.inputs import SYMBOLS, Content
from vision.tiles.reading import Reading
from vision.tiles.survey import Survey

CAT, OY = across(7, 6, "CAT"), down(8, 8, "OY")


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
        manager, seen = players.manager, reading(*arguments)
        manager.change(manager.snapshot.revision, lambda session: after_seeing(session, seen, None))
        return "".join(
            t.letter if t.sure else f"({t.letter})" for t in players.session.table.open_tiles
        )

    return see


def test_a_faint_blank_that_completes_a_word_is_taken_but_marked(see):
    assert see(across(7, 6, "C.T"), [((7, 7), "*", 0.3)]) == "C(*)T"


def test_a_faint_blank_off_the_line_is_dropped_but_marked(players, see):
    assert see(CAT, [((8, 6), "*", 0.7)]) == "CAT"
    assert players.session.table.seen.doubtful == {(8, 6)}


def test_an_illegal_turn_that_is_plainly_there_is_reported(see):
    assert see(CAT | {(1, 1): "Q"}) == "QCAT"


def test_an_accepted_letter_is_locked(players, see):
    see(CAT)
    players.play(7, 6, "across", "CAT")
    assert see(across(7, 6, "CRT")) == ""
    assert not players.session.table.seen.gone


def test_a_denied_tile_stays_out_until_a_real_one_lands_there(players, see):
    see(CAT | {(7, 9): "*"})
    players.do(Correct((7, 9), "."))
    assert see(CAT | {(7, 9): "*"}) == "CAT"
    assert see(CAT | {(7, 9): "S"}) == "CATS"


@pytest.fixture
def cat_and_toy(players, see):
    for letters in (CAT, CAT | OY):
        see(letters)
        players.do(Done())


def test_an_older_tile_knocked_off_and_put_back_scores_once(players, see, cat_and_toy):
    see(across(7, 7, "AT") | OY)
    players.do(Done())
    assert (7, 6) not in players.state.board.letters
    assert see(CAT | OY | {(7, 5): "S"}) == "S"
    players.do(Done())
    assert players.story == ["Ann CAT", "Bob OY", "Cy S"]
    assert players.state.turns[-1].plays[0].run.word == "SCAT"


def test_players_can_say_that_a_tile_is_still_there(players, see, cat_and_toy):
    without_y = CAT | {(8, 8): "O"}
    see(without_y)
    players.do(Correct((9, 8), "Y"))
    see(without_y)
    assert (players.story, players.session.table.seen.gone) == (["Ann CAT", "Bob OY"], set())


def test_a_removed_turns_tiles_join_no_later_turn(players, see, cat_and_toy):
    players.do(Remove(players.last))
    assert see(CAT | OY | {(7, 5): "S"}) == "S"


def test_a_square_called_empty_can_be_played_on_later(players, see):
    see(CAT, [((8, 8), "*", 0.3)])
    players.do(Correct((8, 8), "."), Done())
    assert see(CAT, [((8, 8), "*", 0.9)]) == ""
    assert see(CAT | {(9, 8): "Y"}, [((8, 8), "O", 0.9)]) == "OY"


def test_a_confirmed_tile_goes_when_its_word_is_moved(players, see):
    see(CAT)
    players.do(Correct((7, 6), "C"))
    assert see(down(6, 7, "DOG")) == "DOG"


def test_undo_brings_back_an_erased_tile_before_it_touches_a_closed_turn(players, see):
    see(CAT)
    players.do(Done())
    see(CAT | OY)
    players.do(Correct((8, 8), "."), Undo(), Done())
    assert players.story == ["Ann CAT", "Bob OY"]


def test_an_undone_turn_keeps_its_corrections(players, see):
    see(CAT)
    players.do(Correct((7, 6), "B"), Done(), Undo())
    assert see(CAT) == "BAT"


def test_a_resumed_game_takes_nothing_from_another_evenings_board(players, see, cat_and_toy):
    players.manager.resume()
    with pytest.raises(OtherBoard, match="start a new game"):
        see(across(0, 0, "GO"))
    assert see(CAT | OY | {(7, 5): "S"}) == "S"


def test_old_tiles_wait_through_two_new_games(players, see, cat_and_toy):
    for name in ("Dj", "Di"):
        players.manager.start(Settings((name,)))
        see(CAT | OY)
    assert not players.session.table.closes_itself


def test_a_tile_that_the_players_added_stays_while_the_camera_wavers(players, see, cat_and_toy):
    players.do(Correct((10, 8), "*", turn=players.last))
    see(CAT | OY, [((10, 8), "*", 0.7)])
    see(CAT | OY)
    assert not players.session.table.closes_itself
