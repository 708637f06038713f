from random import Random

import pytest

from referee.core.common import End
from referee.core.game import Impossible
from referee.core.picture_cards import UNKNOWN, shared
from referee.games.loonacy.rules import LOONACY, Land, Overtake, Settings, TakeBack, follow
from tests.referee.loonacy.playing import NAMES, A, B, C, D, E, F, Playing, saved, shuffled_deck


@pytest.fixture
def game():
    game = Playing(LOONACY, Settings(NAMES[:2], "deck"))
    game.legally(Land(0, (A, B)))
    return game


@pytest.mark.parametrize(("players", "piles"), [(2, 4), (3, 3), (4, 2), (5, 1)])
def test_more_players_have_fewer_piles(players, piles):
    assert LOONACY.start(Settings(NAMES[:players], "deck")).tops == (None,) * piles


@pytest.mark.parametrize(
    "settings", [Settings(NAMES[:1], "d"), Settings((*NAMES, "Flo"), "d"), Settings(NAMES, "d", 35)]
)
def test_a_deal_must_be_possible(settings):
    with pytest.raises(Impossible):
        LOONACY.start(settings)


def test_a_card_that_does_not_match_lies_there_until_taken_back(game):
    assert game.do(Land(0, (C, D))) == ["no-match"]
    assert (game.state.tops[0], game.state.faults) == ((C, D), (0,))
    assert follow(game.state, 0, (B, A)) == (TakeBack(0),)
    game.legally(TakeBack(0), Land(0, (C, B)))
    assert (game.state.piles[0][-1].link, game.state.faults) == ({B}, ())


def test_the_second_card_in_a_race_stays_only_if_it_matches_the_first(game):
    game.legally(Land(0, (A, C)), Land(0, (A, D), raced=True))
    assert game.do(Land(0, (C, E), raced=True)) == ["lost-race"]
    assert game.do(TakeBack(0), Land(0, (E, F), raced=True)) == ["no-match"]


def test_the_table_can_reverse_a_race(game):
    game.do(Land(0, (A, C), seat=0), Land(0, (B, D), raced=True, seat=1))
    assert game.do(saved(Overtake(0))) == ["lost-race"]
    assert [(one.seat, bool(one.foul)) for one in game.state.piles[0][1:]] == [
        (1, False),
        (0, True),
    ]


@pytest.mark.parametrize(("card", "fouls"), [((A, E), []), ((C, E), []), ((E, F), ["no-match"])])
def test_play_goes_on_over_a_fouled_card(game, card, fouls):
    game.do(Land(0, (C, D)))
    assert game.do(Land(0, card)) == fouls


def test_an_unread_picture_is_never_a_foul(game):
    game.legally(Land(0, (C, UNKNOWN)), Land(0, (E, F)))


def test_there_are_at_most_four_piles(game):
    game.legally(saved(Land(3, (A, B))))
    assert game.state.tops[3] == (A, B)
    with pytest.raises(Impossible):
        game.do(Land(4, (A, B)))


@pytest.mark.parametrize("seed", range(12))
def test_random_play(seed):
    rng, players = Random(seed), 2 + seed % 4
    deck, game = shuffled_deck(rng), Playing(LOONACY, Settings(NAMES[:players], "deck"))
    hands = [[deck.pop() for _ in range(7)] for _ in range(players)]
    tops = [deck.pop() for _ in game.state.piles]
    game.legally(*(Land(n, top) for n, top in enumerate(tops)))
    while all(hands):
        cards = [(hand, card) for hand in hands for card in hand]
        plays = [(*one, n) for one in cards for n, top in enumerate(tops) if shared(one[1], top)]
        if plays:
            hand, card, n = rng.choice(plays)
            late = rng.choice(cards)[1]
            hand.remove(card)
            tops[n] = card
            game.legally(*follow(game.state, n, card))
            if not shared(late, card):
                assert game.do(*follow(game.state, n, late, raced=True))
                game.legally(*follow(game.state, n, card))
        elif len(deck) >= players:
            for hand in hands:
                hand.append(deck.pop())
        else:
            break
        assert list(game.state.tops) == tops
        assert sum(map(len, [deck, *hands, *game.state.piles])) == 100
    winners = tuple(seat for seat, hand in enumerate(hands) if not hand)
    assert game.standing.winners is None
    game.legally(End(winners))
    assert (game.standing.winners, game.open_to(0)) == (winners, frozenset())
    game.check_replays(rng)
