import pytest

from referee.core.common import End
from referee.core.game import Impossible
from referee.core.shedding import Credit, Draw, GoOut, SetTable
from referee.games.meow import secret_rules as meow_rules
from referee.games.meow.rules import Meow, next_game
from referee.games.meow.state import AddRule, Penalty, Play, Review, Settings

MEOW = Meow()
ANN, BOB, CY = range(3)
FIRST = Settings(("Ann", "Bob", "Cy"))
ARM = AddRule(ANN, "Hold your left arm up while playing a seven", "7")


def after(*moves, settings=FIRST):
    state = MEOW.start(settings)
    for move in moves:
        verdict = MEOW.apply(state, Play(move) if isinstance(move, str) else move)
        state, census = verdict.state, MEOW.census(verdict.state)
        assert not verdict.fouls
        assert len(census.known) + census.counted == 52
    return state


def chair(*moves):
    return MEOW.view(after(*moves), ANN).chair


def broken(*moves):
    return [cue.player for cue in chair(*moves).cues if cue.broken]


def test_the_chairman_is_cued_to_begin_and_the_next_seat_starts():
    assert chair().cues == (meow_rules.PROLOGUE,)
    assert (chair("5H").hands, chair("5H").mover) == ((7, 7, 7), BOB)


@pytest.mark.parametrize(("card", "culprits"), [("9H", []), ("5C", []), ("?", []), ("9C", [BOB])])
def test_a_card_shares_suit_or_rank(card, culprits):
    assert broken("5H", card) == culprits


def test_an_8_skips():
    assert chair("5H", "8H").mover == ANN
    assert broken("5H", "8H", Play("2H", CY)) == [CY]
    assert broken("5H", "8H", Draw(CY)) == [CY]


def test_a_drawn_card_may_be_played():
    assert broken("5H", Draw(BOB), Play("2H", BOB)) == []
    assert chair("5H", "2H", Credit(CY)).hands == (7, 8, 6)


def test_a_penalty_is_one_card_and_may_send_the_top_card_back():
    assert chair("5H", Penalty(CY)).hands == (7, 7, 8)
    state = after("5H", "9C", Penalty(BOB, ANN, returns=True))
    assert (state.cards, state.hands, state.force.mover) == (("5H",), (7, 8, 7), BOB)


def test_the_last_two_cards_are_cued_and_the_chairman_declares_the_win():
    near = "5H", SetTable("5H", hands=(5, 2, 5)), "6H"
    assert "“Meow”" in chair(*near).cues[0].text
    out = *near, "7H", "9H", "10H"
    assert "“Chairman Meow”" in chair(*out).cues[0].text
    assert (chair(*out).emptied, after(*out).winners) == (BOB, None)
    assert chair(*out, Penalty(BOB)).emptied is None


@pytest.mark.parametrize("seat", [None, BOB, CY])
def test_others_are_told_the_same_whatever_the_rules_make_of_a_card(seat):
    def told(card):
        state = after(ARM, "5H", card, "2C")
        view, opens = MEOW.view(state, seat), MEOW.open_actions(state, seat or BOB)
        return repr((view, MEOW.standing(state), MEOW.census(state))).replace(card, ""), opens

    assert told("9H") == told("8H") == told("7H") == told("9C")
    assert "arm" not in told("7H")[0]


def test_the_winner_takes_the_chair_and_a_rule_stays_with_its_author():
    settings = next_game(after(ARM, "5H", "7H", Penalty(BOB, ANN, rule=0), GoOut(CY)))
    state = after(AddRule(CY, "Knock on every spade", "S"), settings=settings)
    views = [MEOW.view(state, seat) for seat in (ANN, BOB, CY)]
    assert [view.chair is not None for view in views] == [False, False, True]
    assert ["arm" in repr(view) for view in views] == [True, False, False]
    assert ["Knock" in repr(view) for view in views] == [False, False, True]


@pytest.mark.parametrize(
    ("moves", "kept"),
    [
        (("7H",), False),
        (("7H", Review(ANN, 0, kept=True)), True),
        (("7H", Penalty(BOB, ANN, rule=0), Review(ANN, 0, kept=False)), False),
        (("6H",), True),  # it never came up
    ],
)
def test_a_rule_left_unenforced_is_dropped(moves, kept):
    assert bool(next_game(after(ARM, "5H", *moves, End((BOB,)))).rules) == kept


@pytest.mark.parametrize(
    "moves",
    [
        (ARM, ARM),
        (AddRule(BOB, "Mine"),),
        (AddRule(ANN, " "),),
        (AddRule(ANN, "x" * 201),),
        (AddRule(ANN, "Odd", "Z"),),
        (ARM, Review(BOB, 0, True)),
        (ARM, Penalty(BOB, ANN, rule=1)),
        (Penalty(7),),
        (Draw(BOB),),
    ],
)
def test_the_impossible_is_refused(moves):
    with pytest.raises(Impossible):
        after(*moves)
