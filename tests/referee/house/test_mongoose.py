import pytest

from referee.core.common import End
from referee.core.game import Impossible
from referee.games.mongoose.rules import Call, Mongoose, Play, SetTable, TurnOver
from referee.games.mongoose.state import Miss, Settings, State

GAME = Mongoose()
ADA, BO, SPADES, HEARTS = range(4)
PLAYERS = ("Ada", "Bo")


def play(*actions, state=None, **settings):
    """The state after these, and the rules that the last of them broke."""
    state, rules = state or GAME.start(Settings(PLAYERS, **settings)), []
    size = len(GAME.census(state).known) + GAME.census(state).counted
    for action in actions:
        verdict = GAME.apply(state, action)
        state, rules = verdict.state, [foul.rule for foul in verdict.fouls]
        assert len(GAME.census(state).known) + GAME.census(state).counted == size
    return state, rules


def table(ada, bo, face_down):
    return State(Settings(PLAYERS), face_down, (tuple(ada.split()), tuple(bo.split()), *[()] * 4))


def test_the_whole_deck_is_dealt():
    assert GAME.start(Settings(("A", "B", "C"))).face_down == (18, 17, 17)


def test_a_turn_goes_on_until_a_card_lands_on_its_own_stack():
    state, _ = play(Play("5C", ADA), Play("AS"), Play("9D", ADA))
    assert state.mover == BO
    assert play(Play("3H", BO), state=state)[0].mover == ADA


def test_a_stack_takes_any_higher_rank_of_any_suit():
    assert play(Play("5C", ADA), Play("KD", ADA))[1] == []
    assert play(Play("5C", ADA), Play("5D", ADA))[1] == ["not-higher"]
    assert play(Play("5C", BO))[1] == ["no-stack"]


def test_aces_are_low():
    assert play(Play("KC", ADA), Play("AD", ADA))[1] == ["not-higher"]


def test_a_setting_allows_only_the_next_rank_on_a_stack():
    assert play(Play("5C", ADA), Play("6D", ADA), next_rank_only=True)[1] == []
    assert play(Play("5C", ADA), Play("7D", ADA), next_rank_only=True)[1] == ["not-higher"]


@pytest.mark.parametrize("wrong", [Play("3S"), Play("2H"), Play("2H", SPADES)])
def test_a_centre_pile_takes_only_the_next_card_of_its_suit(wrong):
    assert play(Play("AS"), Play("2S"))[1] == []
    assert play(Play("AS"), wrong)[1] == ["centre-order"]


def test_a_missed_play_is_kept_quiet_until_it_is_called():
    state, rules = play(Play("5C", ADA), Play("9D", BO))
    assert (rules, GAME.view(state, ADA).misses) == ([], ())
    called, _ = play(Call(ADA), state=state)
    assert called.ruling.miss == Miss(BO, "9D", ADA, "5C")
    assert called.face_down == (23, 27)


def test_an_ace_must_go_to_the_centre_at_once():
    assert play(Play("AH", ADA), Call(BO))[0].ruling.miss == Miss(ADA, "AH", HEARTS, None)


def test_the_face_up_card_is_tried_first():
    start, _ = play(Play("9C", ADA), Play("4D", BO))
    state, _ = play(Play("9C", BO), state=start)
    assert (state.piles[:2], state.face_down) == (((), ("4D", "9C")), (25, 25))
    skipped, _ = play(Play("2C", ADA), Call(BO), state=start)
    assert skipped.ruling.miss == Miss(ADA, "9C", BO, "4D")


def test_a_false_call_costs_nothing_unless_the_table_upholds_it():
    state, rules = play(Play("5C", ADA), Call(BO))
    assert (rules, state.face_down) == (["false-call"], (25, 26))
    assert play(Play("5C", ADA), Call(BO, excused=True))[0].face_down == (27, 24)


def test_a_miss_is_paid_for_once_and_never_to_its_maker():
    state, _ = play(Play("AH", ADA))
    assert play(Call(ADA), state=state)[1] == ["false-call"]
    with pytest.raises(Impossible, match="Bo called it first"):
        play(Call(BO), Call(BO), state=state)


def test_a_miss_can_be_called_until_the_next_turn_is_over():
    state, _ = play(Play("AH", ADA), Play("AS"))
    assert play(Call(BO), state=state)[1] == []
    assert play(Play("?", BO), Call(BO), state=state)[0].ruling.offender is None


def test_an_unread_card_is_neither_a_foul_nor_a_miss():
    assert play(Play("KC", ADA), Play("?", ADA))[1] == []
    assert play(Play("?", ADA), Play("KD", BO), Call(ADA))[1] == []


def test_the_last_card_can_be_moved():
    state, rules = play(Play("5C", ADA), Play("4D", ADA), Play("4D", BO))
    assert (rules, state.piles[:2], state.mover) == ([], (("5C",), ("4D",)), ADA)
    state, _ = play(Play("AH", ADA), Play("AH"))
    assert (state.mover, state.misses, state.face_down) == (ADA, (), (25, 26))


def test_moving_a_card_after_the_call_does_not_win_the_turn_back():
    state, _ = play(Play("AH", ADA), Call(BO), Play("AH"))
    assert (state.mover, state.top(HEARTS), state.face_down) == (BO, "AH", (27, 24))


def test_the_face_up_stack_is_turned_over_when_no_card_is_left_to_draw():
    start = table("3C 4C 5C", "KD", (0, 9))
    state, _ = play(Play("3C", ADA), state=start)
    assert (state.piles[ADA], state.face_down) == (("3C",), (2, 9))
    assert play(TurnOver(ADA), state=start)[0].face_down == (3, 9)


def test_a_player_whose_only_card_stays_put_is_passed_over():
    state, _ = play(Play("9D", ADA), state=table("3C", "KD", (0, 9)))
    assert (state.mover, state.face_down, state.piles[ADA]) == (BO, (0, 8), ("3C", "9D"))


def test_the_first_with_no_cards_wins():
    start = table("9C", "4D", (0, 9))
    assert play(Play("9C", BO), state=start)[0].winners == (ADA,)
    assert play(Play("9C"), state=start)[0].winners is None
    assert play(End(), state=start)[0].winners == (ADA,)


def test_a_caller_can_give_away_their_last_cards():
    state, _ = play(Play("AH", ADA), Call(BO), state=table("", "4D", (5, 1)))
    assert (state.winners, state.face_down) == ((BO,), (6, 0))


def test_one_step_puts_the_tops_and_the_turn_right():
    state, _ = play(Play("2S", ADA), SetTable(ADA, ("3S", "7D"), (SPADES, BO)))
    assert state.piles[:3] == ((), ("7D",), ("AS", "2S", "3S"))
    assert (state.mover, state.face_down) == (ADA, (25, 23))
    assert play(SetTable(ADA, face_down=(24, 24)), state=state)[0].face_down == (24, 24)


@pytest.mark.parametrize(
    "action",
    [
        Play("2S", 6),
        Play("?"),
        Call(2),
        TurnOver(-1),
        SetTable(0, ("2S",)),
        SetTable(0, ("2S",), (9,)),
        SetTable(0, face_down=(26, 27)),
    ],
)
def test_what_cannot_happen_is_refused(action):
    with pytest.raises(Impossible):
        play(action)
