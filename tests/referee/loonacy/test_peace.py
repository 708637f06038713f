from collections import deque
from random import Random

import pytest

from referee.core.common import End
from referee.core.game import Impossible
from referee.core.picture_cards import UNKNOWN
from referee.games.peace.rules import PEACE, Recount, SetTable, Turn, owners
from referee.games.peace.state import Settings
from tests.referee.loonacy.playing import NAMES, Playing, saved, shuffled_deck

OWLS, MOM, FISHING_BOYS, SKATERS, TEAPOT = range(5)
PEOPLE = ((OWLS, 0), (MOM, 1), (FISHING_BOYS, 2), (SKATERS, 7), (TEAPOT, 0))
NONE, ONE, NINE = (OWLS, TEAPOT), (MOM, OWLS), (SKATERS, FISHING_BOYS)


def peace(*stacks):
    game = Playing(PEACE, Settings(NAMES[: len(stacks)], "deck", PEOPLE))
    game.legally(saved(SetTable(stacks)))
    return game


def turn(*cards):
    """One card, or None, for each seat."""
    seats = tuple(seat for seat, card in enumerate(cards) if card)
    return Turn(tuple(filter(None, cards)), seats)


@pytest.mark.parametrize("each", [10, 25])
def test_a_short_or_a_long_deal(each):
    assert PEACE.start(Settings(NAMES[:4], "deck", PEOPLE, each=each)).stacks == (each,) * 4


def test_a_deal_cannot_exceed_the_deck():
    with pytest.raises(Impossible, match="needs 75 cards, and the deck has 72"):
        PEACE.start(Settings(NAMES[:3], "deck", PEOPLE, 72, 25))


def test_both_pictures_count_and_the_most_people_take_the_round():
    game = peace(10, 10)
    game.legally(turn(ONE, NINE))
    assert [one.people for one in game.state.showdowns[-1].shown] == [1, 9]
    assert game.standing.scores == (9, 11)


def test_only_the_tied_go_on_and_the_winner_takes_the_whole_round():
    game = peace(10, 10, 10)
    game.legally(turn(ONE, NONE, ONE))
    assert (game.state.due, game.state.face_down(0)) == ((0, 2), 3)
    game.legally(turn(NONE, None, NONE))
    assert (game.state.stacks, game.state.pot) == ((5, 9, 5), 11)
    game.legally(turn(ONE, None, NINE))
    assert (game.state.stacks, game.state.due) == ((1, 9, 20), (0, 1, 2))


def test_a_player_short_of_cards_turns_up_their_last():
    game = peace(3, 10)
    game.legally(turn(ONE, ONE), turn(NINE, ONE))
    assert game.state.stacks == (8, 5)


def test_a_tied_player_with_no_cards_is_out():
    game = peace(1, 10)
    game.legally(turn(ONE, ONE))
    assert (game.state.stacks, game.standing.winners) == ((0, 11), (1,))


def test_if_all_the_tied_are_out_the_others_play_for_the_pot():
    game = peace(1, 1, 5, 5)
    game.legally(turn(ONE, ONE, NONE, NONE), turn(None, None, NINE, ONE))
    assert (game.state.stacks, game.state.seated) == ((0, 0, 9, 3), (2, 3))


def test_a_tie_on_the_last_cards_of_all_is_shared():
    game = peace(1, 1)
    game.legally(turn(ONE, ONE))
    assert game.standing.winners == (0, 1)


def test_a_card_from_outside_the_tie_counts_for_nothing():
    game = peace(10, 10, 10)
    assert game.do(turn(ONE, NONE, ONE), turn(ONE, NINE, NONE)) == ["not-in-round"]
    assert (game.state.stacks, game.state.faults) == ((16, 9, 5), (NINE,))


def test_everyone_in_the_round_turns_a_card():
    assert peace(10, 10, 10).do(turn(ONE, None, NINE)) == ["missing-card"]


def test_a_card_that_was_won_is_known_when_it_comes_round():
    game = peace(10, 10)
    assert owners(game.state, Turn((ONE, NINE))) == (None, None)
    game.legally(Turn((ONE, NINE)))
    assert all(one.guessed for one in game.state.showdowns[-1].shown)
    game.legally(Turn((ONE, NONE)))
    assert game.state.stacks == (8, 12)
    assert not any(one.guessed for one in game.state.showdowns[-1].shown)


def test_counts_can_be_edited_and_a_missing_one_is_marked():
    game = peace(10, 10)
    game.legally(saved(Recount(OWLS, 3)), turn(NONE, (MOM, UNKNOWN)))
    shown = game.state.showdowns[-1].shown
    assert [(one.people, one.counted) for one in shown] == [(3, True), (1, False)]


def test_setting_the_table_in_a_tie_leaves_the_rest_in_the_middle():
    game = peace(10, 10)
    game.legally(SetTable((9, 9), (0, 1)), turn(NINE, ONE))
    assert game.state.stacks == (15, 5)


def played_out(seed):
    rng, players = Random(seed), 2 + seed % 4
    people = {picture: rng.choice([0, 0, 1, 2, 3, 4, 5]) for picture in range(30)}
    game = Playing(PEACE, Settings(NAMES[:players], "deck", tuple(people.items()), each=4))
    deck = shuffled_deck(rng)
    stacks = [deque(deck.pop() for _ in range(4)) for _ in range(players)]
    pot, positions, repeated = [], set(), False
    while game.standing.winners is None and not game.state.looping:
        assert len(game.actions) < 2000
        position = (*map(tuple, stacks), tuple(pot))
        repeated |= position in positions
        positions.add(position)
        due, cards = game.state.due, []
        for seat in due:
            laid = min(4, len(stacks[seat])) if game.state.tied else 1
            pot += [stacks[seat].popleft() for _ in range(laid)]
            cards.append(pot[-1])
        assert all(
            o in (None, s) for o, s in zip(owners(game.state, Turn(cards)), due, strict=True)
        )
        game.legally(Turn(tuple(cards), due))
        if (taker := game.state.showdowns[-1].taker) is not None:
            stacks[taker] += pot
            pot = []
        assert (game.state.stacks, game.state.pot) == (tuple(map(len, stacks)), len(pot))
    assert repeated == game.state.looping
    return game, rng


def test_random_play_ends_or_is_seen_to_loop():
    loops = 0
    for seed in range(60):
        game, rng = played_out(seed)
        if game.state.looping:
            loops += 1
            game.legally(End())
        assert {game.state.stacks[seat] for seat in game.standing.winners} == {
            max(game.state.stacks)
        }
        game.check_replays(rng)
    assert 0 < loops < 60
