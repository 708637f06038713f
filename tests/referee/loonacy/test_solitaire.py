from itertools import pairwise
from random import Random

import pytest

from referee.core.common import End
from referee.core.game import Impossible
from referee.core.picture_cards import UNSEEN, face
from referee.games.solitaire.rules import SOLITAIRE, Flip, Reveal, SetTable, TakeBack
from referee.games.solitaire.sight import follow, showing
from referee.games.solitaire.state import Clear, Move, Pile, Settings
from tests.referee.loonacy.playing import A, B, C, D, E, F, Playing, saved, shuffled_deck


def chain(*pictures, hidden=0):
    return Pile(hidden, tuple(pairwise(pictures)))


def solitaire(*piles, stock=9, waste=()):
    """The other piles hold cards that match nothing."""
    others = (chain(100 + n, 200 + n) for n in range(7 - len(piles)))
    game = Playing(SOLITAIRE, Settings(("Ann",), "deck"))
    game.legally(saved(SetTable((*piles, *others), stock, waste)))
    return game


def columns(state):
    return [showing(pile.series) for pile in state.piles]


def test_the_deal():
    state = SOLITAIRE.start(Settings(("Ann",), "deck", 72))
    assert ([pile.hidden for pile in state.piles], state.stock) == ([1, 2, 3, 4, 5, 6, 7], 44)
    with pytest.raises(Impossible):
        SOLITAIRE.start(Settings(("Ann", "Bob"), "deck"))


def test_a_and_b_on_b_and_c_leaves_a_open_for_a_series():
    game = solitaire(chain(B, C), chain(A, B, hidden=1), chain(A, D, E))
    game.legally(Move(1, 0))
    assert (columns(game.state)[0], game.state.unrevealed) == ((C, B, A), (1,))
    game.legally(Move(2, 0))
    assert columns(game.state)[0] == (C, B, A, D, E)


@pytest.mark.parametrize(
    ("source", "move", "rule"),
    [
        (chain(D, E), Move(1, 0), "no-match"),
        (chain(A, E), Move(1, 0), "no-match"),
        (chain(C, E), Move(1, 0, top=E), "no-match"),
        (chain(D, E, C), Move(1, 0), "turned-series"),
        (chain(D, E, F), Move(1, 1, top=F), "turned-series"),
        (chain(D, C, E), Move(1, 0, cards=1), "split-series"),
        (chain(D, E), Move(1, 2), "face-down"),
        (chain(*range(10, 17)), Clear(1), "short-series"),
    ],
)
def test_a_foul_is_named_seen_and_taken_back(source, move, rule):
    game = solitaire(chain(A, B, C), source, Pile(2), chain(30, 31, hidden=1))
    before = game.state
    assert game.do(saved(move)) == [rule]
    if rule != "face-down":
        seen = follow(before, columns(game.state), None)
        assert rule in [foul.rule for foul in SOLITAIRE.apply(before, seen[0]).fouls]
    assert follow(game.state, columns(before), None) == (TakeBack(),)
    game.legally(saved(TakeBack()))
    assert game.state == before


def test_a_card_that_does_not_match_is_marked_and_may_be_moved_off():
    game = solitaire(chain(A, B, C), chain(D, E), chain(E, F))
    game.do(Move(1, 0))
    assert game.state.faults[0] == (2,)
    game.legally(Move(0, 2, cards=1))


def test_clearing_seven_is_a_choice_and_an_empty_table_wins():
    game = solitaire(chain(*range(8)), chain(7, 8), *[Pile(0)] * 5)
    assert game.state.hints == (Move(1, 0), Clear(0))
    game.legally(Move(1, 0), Clear(0))
    assert (game.standing.winners, game.state.stock) == ((0,), 9)


def test_the_hand_goes_by_threes_again_and_again():
    game = solitaire(chain(A, B), stock=7)
    game.legally(Flip((B, C)), Move(None, 0))
    assert game.state.unrevealed == (None,)
    game.legally(Reveal(None, (D, E)), Flip((C, F)), Move(None, 0), Flip((20, 21)))
    assert (game.state.stock, len(game.state.waste)) == (0, 5)
    game.legally(Flip((22, 23)))
    assert (game.state.stock, game.state.waste) == (2, (UNSEEN, UNSEEN, (22, 23)))


def test_a_whole_pass_with_no_move_loses():
    game = solitaire(stock=6)
    game.legally(Flip((A, B)))
    assert game.standing.winners is None
    game.legally(Flip((C, D)))
    assert game.standing.winners == ()


def test_a_move_passed_over_keeps_the_game_alive():
    game = solitaire(chain(A, E), stock=6)
    game.legally(Flip((A, B)), Flip((C, D)))
    assert game.standing.winners is None
    game.legally(saved(End()))
    assert game.standing.winners == ()


def test_an_empty_hand_loses_only_once_the_table_has_no_move():
    game = solitaire(chain(A, B), chain(B, C), stock=0)
    assert game.standing.winners is None
    game.legally(Move(1, 0))
    assert game.standing.winners == ()


def test_a_space_takes_a_series_or_a_card_from_the_hand():
    game = solitaire(Pile(0), chain(A, B, C, hidden=1), waste=((D, E),))
    assert game.state.hints == (Move(1, 0), Move(None, 0))
    game.legally(Move(1, 0))


def test_a_card_turned_and_played_between_two_looks_is_followed():
    game = solitaire(chain(A, B), chain(B, C, hidden=2))
    seen = [(A, B, C, D), (E, F), *columns(game.state)[2:]]
    path = follow(game.state, seen, None)
    assert path == (Move(1, 0), Reveal(1, (C, D)), Move(1, 0), Reveal(1, (E, F)))
    assert follow(game.state, [(50, 51, 52)] * 7, None) is None


def played_out(seed, camera):
    rng = Random(seed)
    game, deck = Playing(SOLITAIRE, Settings(("Ann",), "deck", 72)), shuffled_deck(rng, 72, 18)
    hidden, waste = [[deck.pop() for _ in range(n + 1)] for n in range(7)], []

    def tell(action):
        if not camera:
            return game.legally(action)
        real = SOLITAIRE.apply(game.state, action).state
        game.legally(*follow(game.state, columns(real), real.waste[-1] if real.waste else None))
        if isinstance(action, Flip) and game.state.stock != real.stock:
            game.legally(action)  # The same card came up again, which no camera can tell.
        return None

    while game.standing.winners is None:
        state = game.state
        if state.unrevealed:
            place = state.unrevealed[0]
            tell(Reveal(place, waste[-1] if place is None else hidden[place].pop()))
        elif state.hints:
            move = rng.choice(state.hints[:2])
            if isinstance(move, Move) and move.source is None:
                assert face(waste.pop()) == face(state.waste[-1])
            tell(move)
        else:
            if not deck:
                deck, waste = waste[::-1], []
            waste += [deck.pop() for _ in deck[:3]]
            tell(Flip(waste[-1]))
        state = game.state
        assert [pile.hidden for pile in state.piles] == list(map(len, hidden))
        assert (state.stock, len(state.waste)) == (len(deck), len(waste))
        face_up = sum(len(pile.series) for pile in state.piles)
        assert sum(map(len, [deck, waste, *hidden])) + face_up + state.cleared == 72
    game.check_replays(rng)
    return game.standing.winners


@pytest.mark.parametrize("camera", [False, True])
def test_random_play_is_won_and_lost(camera):
    assert {played_out(seed, camera) for seed in range(20)} == {(), (0,)}
