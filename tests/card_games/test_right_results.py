"""No round is decided on an unread card, and no count or merge makes a game impossible."""

import pytest

from scorekeeper.cards.taught.commands import Correct, LetResultStand
from scorekeeper.decks.deck import Deck
from scorekeeper.errors import Refused
from scorekeeper.games.go_fish import commands as go_fish
from scorekeeper.games.loonacy.commands import LayCard
from scorekeeper.games.peace.commands import CountStacks, TurnCard
from scorekeeper.games.rummy.commands import ArrangeTable, CountHands, DiscardCard, DrawCards
from scorekeeper.session.game_session import Undo
from tests.card_games.support import IDS, card


@pytest.fixture
def ours(players):
    decks = players.library.decks
    decks.save(Deck("Ours", 2, decks.open("Starter").pictures, next_id=31))
    return decks


def unread_round(players, each):
    players.start("peace", each=each)
    players.do(TurnCard(0, card("Seesaw/Cat")), TurnCard(1, card("?/Fox")))


def test_peace_names_no_winner_until_an_unread_card_is_known(players):
    unread_round(players, each=1)
    players.restart()
    assert players.session.standing.winners is None
    answer = Correct(players.last, 1, card("Parade/Fox"))
    assert answer.open_to(players.session, 1)
    players.do(answer)
    assert players.session.standing.winners == (1,)


def test_the_next_round_of_peace_waits_for_the_answer(players):
    unread_round(players, each=5)
    with pytest.raises(Refused, match="Answer the question"):
        players.do(TurnCard(0, card("Owl/Cat")))
    players.do(LetResultStand(), TurnCard(0, card("Owl/Cat")))
    assert players.state.stacks == (6, 4)


def test_the_stacks_cannot_hold_more_than_was_dealt(players):
    players.start("peace", each=6)
    with pytest.raises(Refused, match="42 cards, and only 12"):
        players.do(CountStacks((41, 1)))


def test_peace_refuses_a_deck_that_shows_nobody(players, ours):
    for one in ours.open("Ours").pictures:
        ours.edit("Ours", lambda deck, id=one.id: deck.with_people(id, 0, confirmed=True))
    with pytest.raises(Refused, match="would be a tie"):
        players.start("peace", deck="Ours")


def test_nobody_lays_more_cards_than_they_hold(players):
    players.start("go-fish", enter_asks=True).do(go_fish.CountHands((1, 11), 0))
    with pytest.raises(Refused, match="Ann holds 1 card"):
        players.do(go_fish.LayPair(0, (card("Owl/Cat"), card("Owl/Fox"))))


def test_counting_the_hands_in_mid_turn_adds_no_card(players):
    players.start("rummy").do(DrawCards())
    players.do(CountHands(players.state.hands, 0, ()), DiscardCard(card("Owl/Cat")))
    assert players.state.hands == (11, 11)


def test_play_goes_on_after_two_pictures_are_merged(players, ours):
    players.start("loonacy", deck="Ours")
    players.do(LayCard(0, card("Owl/Bee")), LayCard(0, card("Owl/Fox")))
    ours.edit("Ours", lambda deck: deck.merged(IDS["Cat"], IDS["Owl"]))
    players.manager.change(
        players.manager.snapshot.revision, players.manager.snapshot.spec.refreshed
    )
    players.restart()
    players.do(LayCard(0, card("Cat/Kite")), Undo(), Undo(), LayCard(0, card("Cat/Frog")))
    assert players.fouls == []
    assert players.state.tops[0] == card("Cat/Frog")


def test_two_pairs_laid_at_once_both_count_and_neither_twice(players):
    revision = players.start("go-fish").manager.snapshot.revision
    pairs = [("Owl/Cat", "Owl/Fox"), ("Bee/Frog", "Bee/Kite")]
    for seat, names in enumerate(pairs):
        lay = go_fish.LayPair(seat, tuple(map(card, names)))
        players.manager.change(revision, lay.on, lay.timeless)
    with pytest.raises(Refused, match="on the table already"):
        players.do(lay)
    assert players.session.standing.scores == (1, 1)


def test_picture_rummy_asks_before_a_win_with_a_card_that_is_on_the_table(players):
    book = tuple(map(card, ("Owl/Bee", "Owl/Fox", "Owl/Cat")))
    players.start("rummy").do(ArrangeTable((book,)), CountHands((1, 11), 0, (0,)))
    players.do(DiscardCard(book[0]))
    assert players.session.standing.winners is None
    players.do(Correct(players.last, 0, card("Kite/Cake")))
    assert players.session.standing.winners == (0,)


def test_undo_takes_back_a_correction_from_before_a_merge(players, ours):
    players.start("loonacy", deck="Ours").do(LayCard(0, card("Owl/Bee")))
    players.do(Correct(players.last, 0, card("Owl/Fox")))
    ours.edit("Ours", lambda deck: deck.merged(IDS["Cat"], IDS["Owl"]))
    now = players.manager.snapshot
    players.manager.change(now.revision, now.spec.refreshed)
    players.do(Undo())
    assert players.state.tops[0] == card("Cat/Bee")
