from dataclasses import replace

import pytest

from referee.core.common import End
from referee.core.game import Impossible
from referee.games.house_rummy.actions import (
    ChooseWild,
    Discard,
    Draw,
    GoOut,
    Lay,
    PickUp,
    Regroup,
    SetTable,
    TurnUp,
)
from referee.games.house_rummy.rules import Rummy
from referee.games.house_rummy.state import Settings

GAME = Rummy()
ADA, BO = range(2)
PLAYERS = ("Ada", "Bo")
CLOSING = ("2S 3S 4S 5S", "9H 9D 7C", "JC QC KC AC")


def cards(*texts):
    return tuple(" ".join(texts).split())


def lay(text, group=None):
    return Lay(cards(text), group)


def play(*actions, state=None):
    """The state after these, and the rules that the last of them broke."""
    state = state or GAME.apply(GAME.start(Settings(PLAYERS)), TurnUp("8D")).state
    rules = []
    for action in actions:
        verdict = GAME.apply(state, action)
        state, rules = verdict.state, [foul.rule for foul in verdict.fouls]
        assert len(GAME.census(state).known) + GAME.census(state).counted == 52
    return state, rules


def test_eleven_cards_each_and_one_turned_up():
    state = GAME.start(Settings(("A", "B", "C")))
    assert (state.hands, state.stock, len(state.discards)) == ((11, 11, 11), 18, 1)


def test_a_discard_implies_the_draw_and_ends_the_turn():
    state, _ = play(Discard("2C"))
    assert (state.hands, state.stock, state.discards) == ((11, 11), 28, ("8D", "2C"))
    assert state.mover == BO


def test_one_card_is_drawn_from_either_pile():
    state, _ = play(Draw(discard=True), Discard("2C"))
    assert (state.stock, state.discards) == (29, ("2C",))
    assert play(Draw(), Draw(discard=True))[1] == ["one-draw"]


def test_melding_the_top_discard_implies_taking_it():
    state, _ = play(lay("8D 8S 8H"))
    assert (state.stock, state.discards, state.hands) == (29, (), (9, 11))


def test_a_discard_taken_unseen_is_put_right_when_it_shows_again():
    start, _ = play(Discard("2C"), Discard("3C"))
    melded, _ = play(lay("2C 2S 2H"), state=start)
    assert (melded.discards, melded.stock) == (("8D", "3C"), 27)
    taken, _ = play(Draw(discard=True, uncovered="8D"), state=start)
    assert (taken.discards, taken.stock) == (("8D",), 28)


def test_melds_are_judged_as_the_turn_ends():
    assert play(lay("4H 5H"))[1] == []
    assert play(lay("4H 5H"), Discard("2C"))[1] == ["bad-meld"]
    assert play(lay("4H 5H"), lay("6H", 0), Discard("2C"))[1] == []


@pytest.mark.parametrize(
    ("meld", "rules"),
    [
        ("AH 2H 3H", []),
        ("QH KH AH", []),
        ("KH AH 2H", ["bad-meld"]),
        ("4H 7S 7C", []),
        ("7H 7S 7C", ["bad-meld"]),
        ("4H ? 6H", []),
        ("4H 5H 6H KS KD KC", []),
    ],
)
def test_the_rulings_on_melds(meld, rules):
    assert play(lay(meld), Discard("2C"))[1] == rules


def test_another_wild_rank_can_be_chosen():
    assert play(ChooseWild(12), lay("4H QS 6H"), Discard("2C"))[1] == []
    assert play(ChooseWild(12), lay("4H 7S 6H"), Discard("2C"))[1] == ["bad-meld"]


def test_anyone_may_add_to_a_meld_or_regroup_the_table():
    start, _ = play(lay("3H 4H 5H 6H"), Discard("2C"))
    assert play(lay("2H", 0), Discard("3C"), state=start)[1] == []
    state, rules = play(lay("6S 6D"), Regroup(("6H",), 1), Discard("3C"), state=start)
    assert (rules, state.hands) == ([], (7, 9))
    assert play(lay("5S 5D"), Regroup(("5H",), 1), Discard("3C"), state=start)[1] == ["bad-meld"]


def test_a_bad_meld_goes_back_to_its_owner_and_is_nobody_elses_foul():
    start, _ = play(lay("4H 5H 9S"), Discard("2C"))
    assert play(Discard("3C"), state=start)[1] == []
    state, rules = play(PickUp(cards("4H 5H 9S")), state=start)
    assert (rules, state.hands, state.groups) == ([], (11, 11), ())


def test_an_earlier_meld_stays_on_the_table():
    assert play(lay("4H 5H 6H"), PickUp(("4H",)))[1] == []
    assert play(lay("4H 5H 6H"), Discard("2C"), PickUp(("4H",)))[1] == ["table-to-hand"]


def test_melding_every_card_and_discarding_the_last_wins():
    assert play(*map(lay, CLOSING), Discard("2C"))[0].winners == (ADA,)


def test_nobody_wins_over_a_bad_meld_unless_the_table_allows_it():
    start, _ = play(*map(lay, CLOSING[:2]), lay("JC QC KC 2D"))
    assert play(Discard("2C"), state=start)[0].winners is None
    assert play(Discard("2C", excused=True), state=start)[0].winners == (ADA,)


def test_a_card_must_be_kept_to_close_with():
    state, rules = play(*map(lay, CLOSING), lay("6S", 0), Discard("2C"))
    assert (rules, state.winners) == (["keep-a-discard"], None)


def test_a_closing_hand_is_sorted_into_melds():
    state, rules = play(GoOut(ADA, tuple(sorted(cards(*CLOSING)))))
    assert (rules, state.winners, state.hands, len(state.groups)) == ([], (ADA,), (0, 11), 3)


@pytest.mark.parametrize(
    ("hand", "rule"),
    [(cards(*CLOSING[:2], "JC QC 2D 3H"), "bad-close"), (cards(*CLOSING[:2]), "cards-left")],
)
def test_a_closing_hand_that_fails_changes_nothing(hand, rule):
    assert play(GoOut(ADA, hand)) == (play()[0], [rule])


def test_a_hand_may_be_shown_after_its_closing_card():
    state, rules = play(Discard("2C"), *map(lay, CLOSING), GoOut(ADA))
    assert (rules, state.winners, state.hands, state.stock) == ([], (ADA,), (0, 11), 28)


def test_an_empty_draw_pile_is_remade_from_all_discards_but_the_top():
    start = replace(play()[0], stock=0, discards=("?",) * 29 + ("8D",))
    state, _ = play(Draw(), state=start)
    assert (state.stock, state.discards) == (28, ("8D",))


def test_one_step_makes_up_for_a_missed_discard():
    state, _ = play(lay("4H 5H 6H"), SetTable(BO, ("2C",)))
    assert replace(state, maybe_taken=("8D",)) == play(lay("4H 5H 6H"), Discard("2C"))[0]
    assert play(SetTable(ADA, hands=(4, 9)), End())[0].winners == (ADA,)


@pytest.mark.parametrize(
    "action",
    [
        TurnUp("2C"),
        ChooseWild(14),
        lay(""),
        lay("2C", 0),
        lay("? " * 50),
        Regroup(("2C",)),
        PickUp(("2C",)),
        GoOut(2),
        SetTable(0, hands=(30, 30)),
        SetTable(0, hands=(11,)),
    ],
)
def test_what_cannot_happen_is_refused(action):
    with pytest.raises(Impossible):
        play(action)
