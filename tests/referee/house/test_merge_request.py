from dataclasses import replace

import pytest

from referee.core.cards import RANKS
from referee.core.common import End
from referee.core.game import Impossible
from referee.games.merge_request.rules import (
    EndTurn,
    MergeRequest,
    Play,
    SetTable,
    Settings,
    Stuck,
    TakeBack,
)

GAME = MergeRequest()
UP, OTHER_UP, DOWN, OTHER_DOWN = range(4)
PLAYERS = ("Ada", "Bo")


def play(*actions, state=None, **settings):
    """The state after these, and the rules that the last of them broke."""
    state, rules = state or GAME.start(Settings(PLAYERS, **settings)), []
    for action in actions:
        verdict = GAME.apply(state, action)
        state, rules = verdict.state, [foul.rule for foul in verdict.fouls]
        census = GAME.census(state)
        assert len(census.known) + census.counted == 52
    return state, rules


def nearly_over(*hands):
    return play(SetTable(0, counts=(*hands, 0)))[0]


@pytest.mark.parametrize(("players", "stock"), [(2, 32), (3, 26), (4, 20)])
def test_the_deal(players, stock):
    state = GAME.start(Settings(tuple("ABCD"[:players])))
    assert state.piles == (("AH",), ("AD",), ("KH",), ("KD",))
    assert (state.hands, state.stock) == ((6,) * players, stock)


def test_any_colour_goes_up_from_an_ace_and_down_from_a_king():
    assert play(Play("5S", UP), Play("9H", UP))[1] == []
    assert play(Play("9C", DOWN), Play("AS", DOWN))[1] == []
    assert play(Play("5S", UP), Play("4S", UP))[1] == ["wrong-way"]
    assert play(Play("5S", DOWN), Play("6S", DOWN))[1] == ["wrong-way"]


def test_an_equal_rank_may_follow_unless_the_players_are_experts():
    assert play(Play("KS", DOWN))[1] == []
    assert play(Play("KS", DOWN), expert=True)[1] == ["equal-rank"]


def test_an_unread_card_is_no_foul_and_causes_none():
    assert play(Play("QS", UP), Play("?", UP))[1] == []
    assert play(Play("QS", UP), Play("?", UP), Play("2S", UP))[1] == []


def test_a_turn_is_two_cards_and_the_hand_is_refilled():
    state, rules = play(Play("2S", UP), Play("3S", UP), EndTurn())
    assert (rules, state.mover, state.hands, state.stock) == ([], 1, (6, 6), 30)
    assert play(Play("2S", UP), EndTurn())[1] == ["too-few"]


def test_one_card_is_enough_once_the_draw_pile_is_empty():
    assert play(Play("2S", UP), EndTurn(), state=nearly_over(3, 3))[1] == []


@pytest.mark.parametrize("end", [EndTurn(unseen=1), EndTurn(excused=True)])
def test_a_card_that_was_covered_unseen_is_counted_as_the_turn_ends(end):
    state, rules = play(Play("3S", UP), end)
    assert (rules, state.stock, state.failures, state.piles[UP][-1]) == ([], 30, 0, "3S")


def test_an_emptied_hand_ends_the_turn_and_a_tap_on_top_of_that_is_refused():
    state, _ = play(*(Play(f"{number}S", UP) for number in range(2, 8)))
    assert (state.mover, state.hands) == (1, (6, 6))
    with pytest.raises(Impossible, match="Bo has played no card"):
        GAME.apply(state, EndTurn())


def test_a_player_with_no_cards_is_passed_over():
    assert play(Play("2S", UP), EndTurn(), state=nearly_over(3, 0))[0].mover == 0


def test_a_wrong_card_can_be_moved_or_taken_back():
    wrong, _ = play(Play("9S", UP), Play("8S", UP))
    moved, rules = play(Play("8S", DOWN), state=wrong)
    assert (rules, moved.failures, moved.played) == ([], 0, 2)
    assert [pile[-1] for pile in moved.piles] == ["9S", "AD", "8S", "KD"]
    back, _ = play(EndTurn(), TakeBack(), state=wrong)
    assert (back.failures, back.mover, back.hands, back.piles[UP][-1]) == (0, 0, (5, 6), "9S")


def test_everyone_wins_when_all_44_cards_are_played():
    state = GAME.start(Settings(PLAYERS))
    for card in (number + suit for number in RANKS[1:-1] for suit in "SHDC"):
        assert state.winners is None
        state, _ = play(Play(card, UP), state=state)
    assert state.winners == (0, 1)


def test_a_foul_that_stands_spoils_the_win():
    state, _ = play(Play("9S", UP), Play("8S", UP), Play("10S", UP), state=nearly_over(3, 0))
    assert state.winners == ()


def test_a_wrong_last_card_leaves_the_game_open():
    state, _ = play(Play("9S", UP), Play("8S", UP), state=nearly_over(2, 0))
    assert state.winners is None
    assert play(Play("8S", DOWN), state=state)[0].winners == (0, 1)


def test_all_lose_or_win_together():
    assert play(Stuck())[0].winners == ()
    assert play(End())[0].winners == ()
    assert play(End((1,)))[0].winners == (0, 1)


def test_one_step_puts_the_piles_and_the_turn_right():
    state, _ = play(Play("9S", UP), SetTable(1, ("AH", "4C", "JC", "KD")))
    assert [pile[-1] for pile in state.piles] == ["AH", "4C", "JC", "KD"]
    assert (state.mover, state.left) == (1, 42)
    assert replace(state, mover=0) == play(SetTable(0), state=state)[0]


@pytest.mark.parametrize(
    "action",
    [
        Play("2S", 4),
        EndTurn(-1),
        EndTurn(7),
        SetTable(2),
        SetTable(0, ("2S",)),
        SetTable(0, counts=(7, 6, 0)),
        SetTable(0, counts=(6, 6, 33)),
    ],
)
def test_what_cannot_happen_is_refused(action):
    with pytest.raises(Impossible):
        play(action)
