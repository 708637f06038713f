import pytest

from referee.core.common import End
from referee.core.game import Impossible
from referee.games.bluff.rules import Bluff, Call, Flip, Lay, Pass, Recount, Settings
from tests.referee.loonacy.playing import NAMES, Playing, saved

ANN, BOB, CY = range(3)


def bluff(*hands):
    game = Playing(Bluff(), Settings(NAMES[:3]))
    if hands:
        game.legally(saved(Recount(hands, 0, ANN)))
    return game


def test_the_whole_deck_is_dealt():
    assert bluff().state.hands == (18, 17, 17)


@pytest.mark.parametrize(
    ("call", "hands"),
    [
        (Flip("8H"), (8, 7, 15)),
        (Flip("9H"), (8, 12, 10)),
        (Flip(bluff=True, seat=CY), (8, 12, 10)),
        (Flip(bluff=False, seat=ANN), (13, 7, 10)),
    ],
)
def test_two_eights_and_the_one_flipped_card_decides_who_takes_the_pile(call, hands):
    game = bluff(10, 10, 10)
    game.legally(Lay(ANN, 2, 8), Lay(BOB, 3), saved(call))
    assert (game.state.hands, game.state.pile) == (hands, 0)


def test_a_call_waits_for_its_card():
    game = bluff(10, 10, 10)
    game.legally(Lay(ANN, 2, 8), Call(CY))
    assert (game.state.pile, game.open_to(CY), game.open_to(BOB)) == (2, {Flip}, set())
    game.legally(Flip("8S"))
    assert game.state.hands == (8, 10, 12)


def test_the_pile_is_cleared_only_when_all_have_passed():
    game = bluff(10, 10, 10)
    game.legally(Lay(ANN, 2, 8), Pass(BOB), Pass(CY))
    assert (game.state.pile, game.open_to(ANN)) == (2, {Lay, Pass})
    game.legally(Pass(ANN))
    assert (game.state.pile, game.state.hands) == (0, (8, 10, 10))


def test_a_move_implies_the_passes_before_it():
    game = bluff(10, 10, 10)
    game.legally(Lay(ANN, 1, 8), Lay(CY, 1))
    assert game.standing.mover == ANN
    game.legally(Pass(CY))
    assert game.state.pile == 0


def test_the_lead_rotates_whoever_takes_the_pile():
    game = bluff()
    for lead in (ANN, BOB, CY, ANN):
        assert (game.standing.mover, game.open_to(lead)) == (lead, {Lay})
        game.legally(Lay(lead, 1, 5), Flip("6C"))


@pytest.mark.parametrize(
    ("ending", "winners"),
    [
        ([], None),
        ([Flip("2C")], None),
        ([Pass(BOB)], None),
        ([Pass(BOB), Flip("2C")], None),
        ([Flip("KC")], (ANN,)),
        ([Lay(BOB, 1)], (ANN,)),
        ([Lay(BOB, 3)], (ANN,)),
        ([Pass(BOB), Pass(CY)], (ANN,)),
    ],
)
def test_a_last_play_can_still_be_called(ending, winners):
    game = bluff(2, 3, 3)
    game.legally(Lay(ANN, 2, 13), *ending)
    assert game.standing.winners == winners


def test_fouls_take_effect_and_can_be_excused():
    game = bluff()
    assert game.do(Lay(BOB, 5, 8), Lay(CY, 1, 9)) == ["lead", "four-at-most", "same-value"]
    game.legally(Lay(ANN, 5, excused=True))
    assert (game.state.pile, game.state.claim.rank) == (11, 8)


def test_a_recount_keeps_the_claim():
    game = bluff()
    game.legally(Lay(ANN, 2, 8), Recount((15, 17, 17), 3, CY), Flip("8D"))
    assert game.state.hands == (15, 17, 20)


@pytest.mark.parametrize(
    "actions",
    [
        [Lay(ANN, 1)],
        [Lay(ANN, 1, 14)],
        [Lay(ANN, 0, 1)],
        [Lay(ANN, 4, 1)],
        [Lay(3, 1, 1)],
        [Pass(ANN)],
        [Flip("2C")],
        [Lay(ANN, 1, 1), Call(ANN)],
        [Recount((30, 30, 1), 0, ANN)],
        [Recount((3, -1, 1), 0, ANN)],
        [Recount((), 0, ANN)],
    ],
)
def test_the_impossible_is_refused(actions):
    game = bluff(3, 3, 3)
    game.legally(*actions[:-1])
    with pytest.raises(Impossible):
        game.do(actions[-1])


def test_ending_early_goes_by_the_fewest_cards():
    game = bluff(4, 2, 3)
    game.legally(End())
    assert game.standing.winners == (BOB,)
