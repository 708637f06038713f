import pytest

from referee.core.game import Impossible
from referee.games.spoons.rules import Grab, Out, Settings, Show, Spoons
from tests.referee.loonacy.playing import NAMES, Playing, saved

ANN, BOB, CY, DI = range(4)
SEVENS, NEARLY = Show(("7S", "7H", "7D", "7C")), Show(("7S", "7H", "7D", "8C"))


def spoons(phones=True):
    return Playing(Spoons(), Settings(NAMES[:4], packs=2, phones=phones))


def grabs(*seats):
    return [Grab(seat, 1) for seat in seats]


@pytest.mark.parametrize("shown_after", range(4))
def test_the_one_without_a_spoon_is_out_whenever_the_four_are_shown(shown_after):
    game, actions = spoons(), grabs(CY, ANN, DI)
    actions.insert(shown_after, saved(SEVENS))
    game.legally(*actions[:-1])
    assert len(game.state.playing) == 4
    game.legally(actions[-1])
    assert (game.state.playing, game.state.spoons) == ((ANN, CY, DI), 2)
    assert game.state.now.dealer == CY


@pytest.mark.parametrize("show", [NEARLY, Show(four=False), Show(("7S", "8H", "?", "?"))])
def test_whoever_grabs_first_without_four_of_a_kind_is_out(show):
    game = spoons()
    assert game.do(*grabs(CY, ANN), show) == ["false-grab"]
    assert game.state.playing == (ANN, BOB, DI)


@pytest.mark.parametrize(
    "show", [Show(("7S", "7S", "7H", "7H")), Show(four=True), Show(NEARLY.cards, excused=True)]
)
def test_two_decks_the_tables_word_or_a_vote_make_a_four(show):
    game = spoons()
    game.legally(*grabs(CY, ANN, DI), show)
    assert BOB not in game.state.playing


@pytest.mark.parametrize("show", [Show(("7S", "7H", "7D", "?")), Show(NEARLY.cards, stray=True)])
def test_an_unread_card_or_a_stray_hand_puts_nobody_out(show):
    game = spoons()
    game.legally(*grabs(CY, ANN, DI), show)
    assert len(game.state.playing) == 4


def test_cards_that_lay_there_before_the_grab_put_nobody_out():
    game = spoons()
    game.legally(NEARLY, Grab(CY, 1))
    assert (len(game.state.playing), game.state.now.shown) == (4, ())


def test_a_phone_in_the_round_can_only_grab():
    game = spoons()
    game.legally(*grabs(CY, ANN))
    assert [game.open_to(seat) for seat in range(4)] == [set(), {Grab}, set(), {Grab}]


def test_with_real_spoons_one_tap_a_round_plays_to_the_last_player():
    game = spoons(phones=False)
    assert game.open_to(ANN) == {Show, Out}
    game.legally(Out(BOB, 1), NEARLY, Out(ANN, 2), SEVENS, Out(DI, 3))
    assert game.standing.winners == (CY,)


@pytest.mark.parametrize(
    "actions",
    [
        grabs(ANN, ANN),
        grabs(ANN, BOB, CY, DI),
        grabs(4),
        [Out(ANN, 1), Grab(BOB, 1)],
        [Out(ANN, 1), Grab(ANN, 2)],
        [Show(("7S", "7H", "7D"))],
        [Show()],
    ],
)
def test_the_impossible_is_refused(actions):
    game = spoons()
    game.legally(*actions[:-1])
    with pytest.raises(Impossible):
        game.do(actions[-1])
