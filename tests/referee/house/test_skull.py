import pytest

from referee.core.game import Impossible
from referee.games.skull.rules import Bet, Flip, Pass, Place, Recount, Settings, Settle, Skull
from tests.referee.loonacy.playing import NAMES, Playing, saved

ANN, BOB, CY = range(3)
ROSE, SKULL = Flip(skull=False), Flip("QS")


def skull(**rules):
    return Playing(Skull(), Settings(NAMES[:3], **rules))


def test_a_bet_of_four_is_won_by_flipping_exactly_four_roses():
    game = skull()
    game.legally(Place(ANN), Place(BOB), Bet(CY, 2), Bet(ANN, 4), Pass(BOB), Pass(CY))
    assert game.open_to(ANN) == {Flip}
    game.legally(Flip("AS"), Flip("10H"), saved(ROSE))
    assert [turned.own for turned in game.state.bet.turned] == [True, True, False]
    assert game.standing.scores == (0, 0, 0)
    game.legally(Flip("2C"))
    assert (game.standing.scores, game.state.down) == ((1, 0, 0), (1, 1, 1))


def test_two_bets_win_the_game():
    game = skull()
    game.legally(Bet(ANN, 1), ROSE, Bet(ANN, 1))
    assert game.standing.winners is None
    game.legally(ROSE)
    assert game.standing.winners == (ANN,)


@pytest.mark.parametrize(("forfeit", "held"), [(True, (4, 3, 4)), (False, (4, 4, 4))])
@pytest.mark.parametrize("card", ["JC", "QH", "KD"])
def test_a_failed_bet_costs_a_card_or_by_a_setting_nothing(forfeit, held, card):
    game = skull(forfeit=forfeit)
    game.legally(Bet(ANN, 1), Bet(BOB, 2), ROSE, Flip(card))
    assert (game.state.held, game.standing.mover) == (held, BOB)


def test_a_player_with_no_cards_is_out_and_the_last_one_left_wins():
    game = skull()
    game.legally(*[Bet(ANN, 1), SKULL] * 4)
    assert (game.state.down, game.standing.mover) == ((0, 1, 1), BOB)
    game.legally(*[Settle(BOB, won=False)] * 4)
    assert game.standing.winners == (CY,)


def test_a_bet_of_all_the_cards_down_ends_the_bidding():
    game = skull()
    game.legally(Bet(ANN, 3))
    assert (game.open_to(ANN), game.open_to(BOB)) == ({Flip}, set())


def test_a_move_implies_the_cards_placed_or_the_passes_before_it():
    game = skull()
    game.legally(Bet(CY, 1))
    assert game.state.down == (2, 2, 1)
    game.legally(Bet(BOB, 2))
    assert game.state.rivals == (CY,)


def test_a_player_with_no_card_in_hand_must_bet():
    game = skull()
    game.legally(saved(Recount((4, 3, 3))))
    assert game.open_to(ANN) == {Bet}
    assert game.do(Place(BOB)) == ["turn"]


@pytest.mark.parametrize(
    ("actions", "rule"),
    [
        ([Place(BOB)], "no-more-cards"),
        ([Pass(BOB), Bet(CY, 2), Bet(BOB, 3)], "passed"),
        ([Flip("2C", owner=BOB)], "own-first"),
    ],
)
def test_fouls(actions, rule):
    assert skull().do(Bet(ANN, 1), *actions) == [rule]


def test_an_unread_card_decides_nothing():
    game = skull()
    game.legally(Bet(ANN, 1), Flip(owner=BOB))
    assert (game.state.bet.turned, game.open_to(ANN)) == ((), {Flip})


def test_cards_shown_after_the_round_change_nothing():
    game = skull()
    game.legally(Bet(ANN, 2), SKULL)
    settled = game.state
    game.legally(ROSE, SKULL)
    assert game.state == settled


@pytest.mark.parametrize(
    "actions",
    [
        [Bet(ANN, 4)],
        [Bet(ANN, 0)],
        [Bet(ANN, 2), Bet(BOB, 2)],
        [Bet(ANN, 2), ROSE, Bet(BOB, 3)],
        [Bet(ANN, 1), Pass(ANN)],
        [Pass(ANN)],
        [Place(-1)],
        [Recount((5, 1, 1))],
        [Recount((1, 1))],
        [Bet(BOB, 4), Recount((1, 1, 1))],
    ],
)
def test_the_impossible_is_refused(actions):
    game = skull()
    game.legally(*actions[:-1])
    with pytest.raises(Impossible):
        game.do(actions[-1])
