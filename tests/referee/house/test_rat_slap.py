from dataclasses import replace

import pytest

from referee.core.game import Impossible
from referee.games.rat_slap.rules import Flip, RatSlap, Recount, Settings, Slap, Take
from referee.games.rat_slap.slaps import PATTERNS, rule_on_slap

RAT_SLAP = RatSlap()


def played(*actions, players=3, stacks=None, **settings):
    state = RAT_SLAP.start(Settings(tuple("ABC"[:players]), **settings))
    state, fouls = replace(state, stacks=stacks or state.stacks), []
    for action in actions:
        verdict = RAT_SLAP.apply(state, Flip(action) if isinstance(action, str) else action)
        state, fouls = verdict.state, fouls + [foul.rule for foul in verdict.fouls]
    return state, fouls


@pytest.mark.parametrize(
    ("pile", "name"),
    [
        ("2C 7H 7S", "double"),
        ("2C 7H 4D 7S", "sandwich"),
        ("2C 7H 3D 9S 2H", "first-card"),
        ("2C KH QD", "marriage"),
        ("2C AH 9D", "tens"),
        ("2C JH QD KS AS", "run"),
        ("9C 4H 3D 2S AS", "run"),
    ],
)
def test_each_pattern_is_good_only_when_it_is_switched_on(pile, name):
    others = [pattern.name for pattern in PATTERNS if pattern.name != name]
    assert rule_on_slap(pile.split(), [name]).good
    assert rule_on_slap(pile.split(), others).good is False


@pytest.mark.parametrize("pile", ["", "7H", "2C 7H 3D 4D 7S", "5D QH KD AS 2S"])
def test_nothing_else_is(pile):
    assert rule_on_slap(pile.split(), [pattern.name for pattern in PATTERNS]).good is False


def test_a_pattern_is_lost_once_the_next_card_falls():
    state, fouls = played("2C", "7H", "7S", "4D", Slap(0, 1))
    assert (state.won_by, fouls) == (None, ["wrong-slap"])


@pytest.mark.parametrize(("card", "owed"), [("JS", 1), ("QS", 2), ("KS", 3), ("AS", 4)])
def test_a_debt_paid_with_no_face_card_gives_the_pile_to_its_creditor(card, owed):
    payment = ["2C", "4C", "6C", "8C"][:owed]
    assert played(card, *payment[:-1])[0].won_by is None
    state, _ = played(card, *payment, Take())
    assert (state.stacks, state.mover) == ((18 + owed, 17 - owed, 17), 0)


def test_a_face_card_passes_the_debt_on():
    state, _ = played("KS", "2C", "JD")
    assert (state.creditor, state.mover, state.owed) == (1, 2, 1)


def test_whoever_runs_out_passes_on_the_rest_of_a_debt_and_may_slap_back_in():
    state, _ = played("KS", "2C", stacks=(25, 1, 26))
    assert (state.mover, state.owed) == (2, 2)
    assert played("KS", "2C", "2D", Slap(0, 1), Take(), stacks=(25, 1, 26))[0].stacks == (24, 3, 25)


def test_a_slap_beats_a_debt_on_its_last_card_and_only_the_first_hand_counts():
    assert played("QS", "2C", "2D", Slap(0, 2), Slap(0, 1))[0].won_by == 2


@pytest.mark.parametrize("costs", [False, True])
def test_a_wrong_slap_costs_a_card_only_by_the_setting(costs):
    state, _ = played("2C", Slap(0, 2), wrong_slap_costs=costs)
    assert (state.stacks[2], state.burnt) == (17 - costs, costs)


def test_the_next_card_takes_a_won_pile_away_unless_it_lands_on_it():
    assert played("JS", "2C", "5D")[0].pile == ("5D",)
    state, fouls = played("JS", "2C", Flip("5D", on_old_pile=True))
    assert (len(state.pile), state.won_by, fouls) == (3, 0, ["one-too-many"])


def test_all_the_cards_win_but_not_on_a_guess():
    assert played("JS", "2C", players=2, stacks=(51, 1))[0].winners == (0,)
    assert played("2S", "2C", Slap(0), Take(), players=2, stacks=(51, 1))[0].winners is None


def test_a_recount_must_add_up():
    assert played("2C", Recount((2, 0, 50), 2))[0].stacks == (2, 0, 50)
    with pytest.raises(Impossible, match="come to 51 cards"):
        played(Recount((1, 0, 50), 2))
