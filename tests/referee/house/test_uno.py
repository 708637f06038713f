import pytest

from referee.core.game import Impossible
from referee.core.shedding import Credit, Draw, GoOut, Reshuffle, SetTable, TakeBack
from referee.games.uno.rules import Uno
from referee.games.uno.state import Catch, Challenge, NameColour, Play, Regroup, Settings

UNO = Uno()
NAMES = ("Ann", "Bob", "Cy")
ANN, BOB, CY = range(3)


def played(*moves, players=NAMES, **settings):
    """The last verdict. A string is a play: one card, or a pair with a space between."""
    state = UNO.start(Settings(players, **settings))
    for move in moves:
        verdict = UNO.apply(state, Play(tuple(move.split())) if isinstance(move, str) else move)
        state, census = verdict.state, UNO.census(verdict.state)
        assert len(census.known) + census.counted == 108
    return verdict


def after(*moves, **settings):
    return played(*moves, **settings).state


def fouls(*moves, **settings):
    return [foul.rule for foul in played(*moves, **settings).fouls]


def test_a_yellow_6_and_a_yellow_2_go_on_a_4_and_leave_a_yellow_4():
    verdict = played("red-4", "yellow-6 yellow-2")
    assert not verdict.fouls
    assert (verdict.state.force.colour, verdict.state.force.value) == ("yellow", "4")
    assert (verdict.state.hands, verdict.state.mover) == ((5, 7, 7), BOB)


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        ("blue-4", []),
        ("yellow-9", []),
        ("green-1 green-3", []),
        ("blue-2", ["no-match"]),
        ("red-9", ["no-match"]),
    ],
)
def test_what_may_follow_a_pair(play, expected):
    assert fouls("red-4", "yellow-6 yellow-2", play) == expected


@pytest.mark.parametrize(
    ("top", "play", "expected"),
    [
        ("red-4", "red-skip", []),
        ("red-skip", "blue-skip", []),
        ("red-4", "wild", []),
        ("red-4", "blue-5", ["no-match"]),
        ("red-4", "blue-2 blue-2", []),
        ("red-4", "blue-2 blue-6", []),
        ("red-0", "blue-7 blue-7", []),
        ("red-4", "blue-1 green-3", ["pair-colour"]),
        ("red-4", "red-1 red-2", ["pair-value"]),
        ("red-4", "blue-4 blue-skip", ["pair-numbers"]),
        ("red-draw2", "red-1 red-1", ["pair-numbers"]),
        ("wild", "red-1 red-1", ["pair-numbers"]),
        ("?", "blue-5", []),
        ("?", "blue-5 blue-1", []),
        ("red-4", "?", []),
        ("red-4", "blue-5 ?", []),
    ],
)
def test_plays_and_pairs(top, play, expected):
    assert fouls(top, play) == expected


@pytest.mark.parametrize(
    ("first", "mover", "direction"),
    [("red-4", ANN, 1), ("red-skip", BOB, 1), ("red-reverse", CY, -1), ("red-draw2", BOB, 1)],
)
def test_the_first_card_takes_effect(first, mover, direction):
    assert (after(first).mover, after(first).force.direction) == (mover, direction)


def test_a_wild_draw_four_cannot_start_the_pile():
    assert fouls("wild-draw4") == ["first-card"]
    state = after("wild-draw4", "red-4")
    assert (state.cards, state.hands, state.mover) == (("red-4",), (7, 7, 7), ANN)


def test_skip_and_reverse():
    assert after("red-4", "red-skip").mover == CY
    assert after("red-4", "red-5", "red-reverse").mover == ANN
    assert after("red-4", "red-reverse", players=NAMES[:2]).mover == ANN


def test_the_next_card_down_shows_that_a_debt_was_drawn():
    assert after("red-4", "red-draw2", "red-5").hands == (6, 9, 6)
    assert after("red-4", "red-draw2", Draw()).hands == (6, 9, 8)
    assert after("red-4", "red-draw2", Draw(BOB)).hands == (6, 9, 7)


def test_draw_cards_stack_only_by_the_setting():
    moves = "red-4", "red-draw2", "blue-draw2", "blue-1"
    assert after(*moves).hands == (8, 8, 6)
    assert after(*moves, stacking=True).hands == (5, 6, 11)


def test_a_wild_holds_the_next_card_to_a_colour_only_once_it_is_named():
    assert fouls("red-4", "wild", "blue-1") == []
    assert fouls("red-4", "wild", NameColour("green"), "blue-1") == ["no-match"]
    assert fouls("red-4", "wild", NameColour("green"), "green-1") == []


def test_a_challenge_costs_whoever_was_wrong():
    guilty, innocent = (after("red-4", "wild-draw4", Challenge(was)) for was in (True, False))
    assert (guilty.hands, guilty.mover) == ((10, 7, 7), BOB)
    assert (innocent.hands, innocent.mover) == ((6, 13, 7), CY)


def test_a_drawn_card_may_be_played():
    for moves in (Draw(plays=True), "red-5"), (Draw(), "red-5", Credit(ANN)):
        assert (after("red-4", *moves).hands, after("red-4", *moves).mover) == ((7, 7, 7), BOB)


def test_saying_whose_card_it_was_makes_up_for_untapped_draws():
    state = after("red-4", "red-5", Credit(CY))
    assert (state.hands, state.mover) == ((8, 8, 6), ANN)


def test_out_of_turn_is_a_foul_unless_excused():
    assert fouls("red-4", Play(("red-5",), CY)) == ["out-of-turn"]
    assert fouls("red-4", Play(("blue-5",), CY, excused=True)) == []


def test_a_wrong_card_may_be_taken_back_seen_or_unseen_or_be_played_on():
    assert after("red-4", "blue-skip", TakeBack()) == after("red-4")
    assert after("red-4", "blue-skip", "red-9") == after("red-4", "red-9")
    assert after("red-4", "blue-5", "green-5").hands == (6, 6, 7)


def test_a_pair_may_land_one_card_at_a_time():
    assert after("red-4", "yellow-6", "yellow-2") == after("red-4", "yellow-6 yellow-2")


def test_two_cards_that_are_lawful_either_way_can_be_regrouped():
    turns, pair = ("red-4", "red-6", "red-2"), ("red-4", "red-6 red-2")
    assert after(*turns, Regroup()) == after(*pair)
    assert after(*pair, Regroup()) == after(*turns)


def test_the_last_card_wins_but_the_camera_cannot_know_it_for_the_last():
    near = "red-4", SetTable("red-4", hands=(2, 5, 5))
    assert after(*near, "blue-1 blue-3").winners == (ANN,)
    assert after(*near, "blue-1 blue-9").winners is None
    watched = Play(("blue-1", "blue-3"), watched=True)
    assert (after(*near, watched).winners, after(*near, watched).emptied) == (None, ANN)
    assert after(*near, watched, GoOut(ANN)).winners == (ANN,)


def test_a_forgotten_call_costs_two():
    assert after("red-4", Catch(BOB)).hands == (7, 9, 7)


def test_an_empty_draw_pile_is_made_from_the_discards():
    state = after("red-4", SetTable("red-4", hands=(35, 36, 36)), "red-5", "red-6", Draw())
    assert (state.cards, state.stock, state.hands) == (("red-6",), 1, (34, 35, 37))
    assert after("red-4", "red-5", Reshuffle()).cards == ("red-5",)


def test_one_step_puts_the_game_in_line():
    state = after("red-4", "blue-9", SetTable("blue-9", CY, (6, 6, 7), -1))
    assert (state.foul, state.mover, state.force.direction) == (None, CY, -1)
    assert fouls("red-4", SetTable("green-2", BOB), "green-8") == []


@pytest.mark.parametrize("move", [Challenge(True), Regroup(), NameColour("blue")])
def test_a_move_that_a_correction_has_made_pointless_changes_nothing(move):
    assert after("red-4", "red-5", move) == after("red-4", "red-5")


@pytest.mark.parametrize(
    "move",
    [
        Play(()),
        Play(("red-1",) * 3),
        Play(("red-1",), 3),
        Draw(-1),
        Catch(9),
        Credit(BOB),
        NameColour("pink"),
        SetTable("red-1", hands=(1, 2)),
        SetTable("red-1", hands=(99, 99, 99)),
        SetTable("red-1", direction=2),
    ],
)
def test_the_impossible_is_refused(move):
    with pytest.raises(Impossible):
        played("red-4", move)
