from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from referee.core.board import Board
from referee.core.game import Impossible
from referee.core.tile_game import Pass, Tile, UseBoard
from referee.games.lingo.actions import Lay, PlayAt, SwapTheme
from referee.games.lingo.rules import LINGO
from referee.games.lingo.settings import Settings
from tests.support import across, down, lay

THEMES = ("Fear", "Ego", "Sport", "Space", "Pets", "Rain")


def lingo(letters=None, shape=(15, 15), **options):
    state = LINGO.start(Settings(("Ann", "Bob"), **{"themes": THEMES} | options))
    return replace(state, board=Board(shape, letters or {}))


def turn_of(state, action):
    verdict = LINGO.apply(state, action)
    assert verdict.fouls == ()
    return verdict.state.turns[-1]


def words(turn):
    return [play.run.word for play in turn.plays]


GHOST_AND_GRIM = across(7, 8, "HOST") | down(8, 7, "RIM")
BOTH_CLAIMS = PlayAt((7, 7), "across"), PlayAt((7, 7), "down")


@pytest.mark.parametrize(
    ("old", "new", "plays", "score"),
    [
        ({}, across(7, 4, "TROUBLE"), ["TROUBLE"], 7),
        (across(7, 4, "TROUBLE"), across(7, 11, "D"), ["TROUBLED"], 1),
        (across(7, 8, "EEL") | down(8, 7, "OWL"), across(7, 7, "F"), ["FEEL", "FOWL"], 1),
        (across(7, 6, "SAD"), across(8, 5, "MOTOR"), ["MOTOR", "SO", "AT", "DO"], 5),
        (down(6, 7, "OAR"), down(5, 7, "B...D"), ["BOARD"], 2),
        (down(6, 7, "HOW"), across(7, 6, "M.B"), ["MOB"], 2),
        (down(7, 5, "HUG") | down(7, 8, "EVE"), across(7, 6, "OP"), ["HOPE"], 2),
        (across(7, 5, "GROS"), across(7, 9, "S"), ["GROSS"], 1),
        (across(7, 8, "ATE") | down(8, 7, "AGE"), across(7, 7, "*"), ["*ATE", "*AGE"], 1),
        (down(4, 7, "QUI*"), down(8, 7, "T"), ["QUI*T"], 1),
    ],
)
def test_the_rulebooks_examples(old, new, plays, score):
    turn = turn_of(lingo(old), lay(new))
    assert (words(turn), turn.score) == (plays, score)


def test_one_tile_can_make_two_theme_plays():
    turn = turn_of(lingo(GHOST_AND_GRIM), lay({(7, 7): "G"}, *BOTH_CLAIMS))
    assert (turn.theme, turn.working) == ("Fear", "1 tile + GHOST 3 + GRIM 3 = 7")


@pytest.mark.parametrize(
    ("options", "score"), [({"theme_points": 1}, 3), ({"theme_points": 2}, 5), ({"themes": ()}, 1)]
)
def test_the_theme_bonus_is_a_setting(options, score):
    assert (
        turn_of(lingo(GHOST_AND_GRIM, **options), lay({(7, 7): "G"}, *BOTH_CLAIMS)).score == score
    )


def test_a_play_claimed_twice_scores_once():
    claims = PlayAt((7, 7), "across"), PlayAt((7, 8), "across")
    assert turn_of(lingo(), lay(across(7, 7, "BOAST"), *claims)).working == "5 tiles + BOAST 3 = 8"


CAT = across(7, 6, "CAT")


@pytest.mark.parametrize(
    ("shape", "old", "new", "rules"),
    [
        ((15, 15), {}, across(0, 0, "GO"), []),
        ((15, 15), {}, across(3, 3, "GO"), ["first-square"]),
        ((15, 15), {}, across(7, 7, "A"), ["two-to-start"]),
        ((8, 8), {}, down(6, 7, "GO"), []),
        ((8, 8), {}, across(4, 3, "GO"), ["first-square"]),
        ((9, 8), {}, across(4, 3, "GO"), ["first-square"]),
        ((15, 15), CAT, across(14, 13, "GO"), []),
        ((15, 15), CAT, across(14, 14, "O"), ["two-to-start"]),
        ((15, 15), across(0, 0, "GO"), CAT, []),
        ((8, 8), across(0, 0, "GO"), across(4, 3, "GO"), ["join-on"]),
        ((15, 15), CAT, across(8, 9, "GO"), ["join-on"]),
        ((15, 15), CAT, {(8, 6): "O", (7, 9): "S"}, ["one-line"]),
        ((15, 15), CAT, across(7, 9, "S.O"), ["no-gaps"]),
        ((15, 15), CAT, across(7, 9, "**"), ["one-wildcard"]),
        ((15, 15), CAT, across(7, 6, "B"), ["no-stacking"]),
        ((15, 15), {}, across(7, 3, "ELEPHANT"), ["one-rack"]),
    ],
)
def test_where_tiles_may_go(shape, old, new, rules):
    verdict = LINGO.apply(lingo(old, shape), lay(new))
    assert [foul.rule for foul in verdict.fouls] == rules
    assert verdict.state.board.letters == old | new
    assert verdict.state.totals == (len(new), 0)


@pytest.mark.parametrize(
    "action",
    [
        Lay(()),
        Lay((Tile((0, 0), "A"), Tile((0, 0), "B"))),
        lay(across(0, 14, "GO")),
        lay({(0, 0): "7"}),
        lay({(0, 0): "AB"}),
        UseBoard((11, 11)),
    ],
)
def test_what_no_table_could_show_is_refused(action):
    with pytest.raises(Impossible):
        LINGO.apply(lingo(CAT), action)


def test_a_pass_brings_a_new_theme_and_the_next_player():
    passed = LINGO.apply(lingo(), Pass()).state
    assert (passed.mover, passed.totals) == (1, (0, 0))
    assert [LINGO.view(passed, seat).theme for seat in (0, 1, None)] == ["Sport", "Ego", "Ego"]


def test_swapping_a_theme_keeps_the_turn():
    state = LINGO.apply(lingo(), SwapTheme()).state
    assert (state.mover, LINGO.view(state, 0).theme) == (0, "Sport")


def test_only_the_mover_may_lay_or_pass():
    assert {Lay, Pass} <= LINGO.open_actions(lingo(CAT), 0)
    assert not {Lay, Pass} & LINGO.open_actions(lingo(CAT), 1)


def test_a_board_round_trips_through_text():
    rows = ("OW.", "*.L")
    assert Board.from_rows(*rows) == Board((2, 3), across(0, 0, "OW") | across(1, 0, "*.L"))
    assert Board.from_rows(*rows).rows == rows


squares = st.tuples(st.integers(0, 6), st.integers(0, 6))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.dictionaries(squares, st.sampled_from("AB*"), max_size=5), max_size=10))
def test_any_turns_score_a_point_a_tile_and_their_plays_hold_new_tiles(handfuls):
    state = lingo(shape=(7, 7))
    for new in handfuls:
        state = LINGO.apply(state, lay(new) if new else Pass()).state
        for play in state.turns[-1].plays:
            assert len(play.run.word) > 1
            assert new.keys() & set(play.run.squares)
    assert state.totals == tuple(sum(map(len, handfuls[seat::2])) for seat in (0, 1))
