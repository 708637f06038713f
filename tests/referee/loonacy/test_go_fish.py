from itertools import combinations
from random import Random

import pytest

from referee.core.common import End
from referee.core.picture_cards import UNKNOWN, shared
from referee.games.go_fish.rules import GO_FISH, Ask, Lay, SetTable, Settings, TakeBack
from tests.referee.loonacy.playing import NAMES, A, B, C, D, E, Playing, saved, shuffled_deck

PAIR = ((A, B), (A, C))
OWLS = A


def go_fish(*hands, **options):
    game = Playing(GO_FISH, Settings(NAMES[:3], "deck", enter_asks=True, **options))
    if hands:
        game.legally(saved(SetTable((), hands)))
    return game


def test_pairs_are_counted_with_no_asks_entered():
    game = Playing(GO_FISH, Settings(NAMES[:2], "deck"))
    game.legally(Lay(PAIR), Lay(PAIR, 1), Lay(((D, E), (B, UNKNOWN)), 1))
    assert (game.standing.scores, game.state.pairs_of(None)) == ((0, 2), 1)
    assert game.standing.mover is None
    assert Ask not in game.open_to(0)
    game.legally(End((1, 0)))
    assert game.standing.winners == (0, 1)


@pytest.mark.parametrize(
    ("cards", "rule"), [(((A, B), (C, D)), "no-match"), ((*PAIR, (A, D)), "pairs-only")]
)
def test_a_bad_pair_wins_nothing_and_is_taken_back(cards, rule):
    game = go_fish(len(cards), 5, 5)
    assert game.do(Lay(cards, 0)) == [rule]
    assert (game.state.faults, game.standing.winners) == ((Lay(cards, 0),), None)
    game.legally(saved(TakeBack()))
    assert (game.state.laid, game.state.hands[0]) == ((), len(cards))


@pytest.mark.parametrize(
    ("got", "pairs", "hands", "river", "mover"),
    [
        ("given", True, (10, 10, 11), 67, 0),
        ("fished", True, (10, 11, 11), 66, 0),
        ("missed", True, (10, 11, 11), 66, 1),
        ("missed", False, (12, 11, 11), 66, 1),
    ],
)
def test_asking_for_the_three_owls(got, pairs, hands, river, mover):
    game = go_fish()
    game.legally(Ask(0, 1, got, OWLS), *[Lay(PAIR)] * pairs)
    assert (game.state.hands, game.state.river, game.standing.mover) == (hands, river, mover)


def test_with_the_river_dry_go_fish_ends_the_turn():
    game = go_fish(cards=33, first=2)
    game.legally(Ask(2, 1, "missed"))
    assert (game.state.hands, game.standing.mover) == ((11, 11, 11), 0)
    assert game.do(Ask(1, 0, "missed")) == ["out-of-turn"]


@pytest.mark.parametrize(("held_only", "fouls"), [(False, []), (True, ["not-held"])])
def test_asking_for_a_picture_that_you_do_not_hold(held_only, fouls):
    game = go_fish(ask_held_only=held_only)
    game.legally(Ask(0, 1, "given", A), Lay(PAIR), Ask(0, 1, "given", D), Lay(PAIR))
    assert game.do(Ask(0, 1, "missed")) == fouls


def test_giving_away_your_last_card_wins():
    game = go_fish(4, 1, 4)
    game.legally(Ask(0, 1, "given"))
    assert game.standing.winners == (1,)


@pytest.mark.parametrize(("then", "winners"), [(Lay(PAIR), (0, 1)), (End(), (1,))])
def test_two_hands_that_empty_at_once_share_the_win(then, winners):
    game = go_fish(1, 1, 4)
    game.legally(Ask(0, 1, "given", A))
    assert game.standing.winners is None
    game.legally(then)
    assert game.standing.winners == winners


@pytest.mark.parametrize("seed", range(16))
def test_random_play(seed):
    rng, players, size = Random(seed), 2 + seed % 4, (100, 72)[seed % 3 == 0]
    settings = Settings(NAMES[:players], "deck", size, ask_held_only=True, enter_asks=True)
    game, river = Playing(GO_FISH, settings), shuffled_deck(rng, size)
    hands = [[river.pop() for _ in range(11)] for _ in range(players)]

    def lay_pairs(seat, picture=None):
        pairs = [pair for pair in combinations(hands[seat], 2) if shared(*pair)]
        if pairs:
            pair = max(pairs, key=lambda pair: picture in shared(*pair))
            hands[seat] = [card for card in hands[seat] if card not in pair]
            game.legally(Lay(pair, seat))
            lay_pairs(seat)

    for seat in range(players):
        lay_pairs(seat)
    while (seat := game.standing.mover) is not None:
        asked = rng.choice([other for other in range(players) if other != seat])
        picture = rng.choice(rng.choice(hands[seat]))
        if held := [card for card in hands[asked] if picture in card]:
            hands[asked].remove(held[0])
        drawn = held[:1] or [river.pop() for _ in river[:1]]
        hands[seat] += drawn
        got = "given" if held else "fished" if drawn and picture in drawn[0] else "missed"
        game.legally(Ask(seat, asked, got, picture))
        lay_pairs(seat, picture)
        assert (game.state.hands, game.state.river) == (tuple(map(len, hands)), len(river))
        assert sum(game.state.hands) + game.state.river + 2 * sum(game.standing.scores) == size
    assert game.standing.winners == tuple(seat for seat in range(players) if not hands[seat])
    game.check_replays(rng)
