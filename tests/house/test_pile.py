"""What the camera must not take for a move, in the games with one pile."""

import pytest

from scorekeeper.cards.commands import Correct
from tests.house.layouts import photograph
from tests.house.support import PICTURE, face
from vision.cards.seen import Look

CARDS = {
    "rat-slap": ("4C", "9C", "5C", "2C"),
    "meow": ("4C", "9C", "5C", "2C"),
    "uno": ("red-4", "red-9", "red-5", "red-2"),
}


@pytest.fixture(params=CARDS)
def cards(players, request):
    players.start(request.param)
    return CARDS[request.param]


def test_a_guess_at_the_card_that_was_just_covered_is_no_card(players, cards):
    players.see(cards[0])
    players.see(f"~{cards[3]}", cards[2], take="all")
    assert players.session.table.cards.known == (cards[0], cards[2])


def test_a_back_neither_begins_the_pile_nor_joins_it_from_beside(players, cards):
    players.see((f"~{cards[3]}", 30, 0))
    players.see(cards[0])
    players.see((f"~{cards[2]}", 7, 0))
    assert players.session.table.cards.known == cards[:1]


def test_an_unsure_first_card_counts_once_it_is_played_on(players, cards):
    players.see(f"~{cards[0]}")
    players.see(cards[1])
    assert players.session.table.cards.known == ("?", cards[1])


def test_a_pile_that_is_pushed_along_is_not_played_again(players, cards):
    players.see(cards[0])
    players.see(cards[1])
    players.see((cards[0], 5, 0), (cards[1], 5, 0), take="all")
    assert players.session.table.cards.known == cards[:2]


def test_a_card_that_showed_during_the_deal_leaves_no_trace(players, cards):
    dealt = players.state
    players.see(cards[0])
    players.see(take="all")
    assert (players.state, players.page()["questions"]) == (dealt, [])


def test_photos_from_a_moving_phone_follow_a_neat_pile(players, cards):
    before = ()
    for card, x in zip(cards[:3], (-30, 0, 30), strict=True):
        faces = (face(card, x),)
        look, before = Look(PICTURE, faces, faces, before), faces
        players.watcher.change(lambda session, look=look: session.table.saw(look))
    assert players.session.table.cards.known == cards[:3]


def test_a_photo_in_which_an_old_card_shows_again_adds_only_the_new_one(players, cards):
    photograph(players, (cards[0], 0, 0))
    photograph(players, (cards[1], 20, 0))
    photograph(players, (cards[0], 0, 0, False), (cards[3], 1, 0))
    assert players.session.table.cards.known == (*cards[:2], cards[3])


def test_a_corrected_card_is_still_seen_to_leave(players):
    players.start("rat-slap").see("JC")
    players.see("9D", take="all")
    players.do(Correct(players.last, 0, "6D"))
    players.see(take="all")
    assert players.story[-1] == "Ann took 2 cards"
