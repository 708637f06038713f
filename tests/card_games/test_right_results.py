"""No round is decided on an unread card, and no count or merge makes a game impossible."""

import pytest

from referee.games.go_fish.rules import Lay
from referee.games.loonacy.rules import Land
from scorekeeper.cards.commands import Correct, Finish, LetResultStand
from scorekeeper.decks.deck import Deck
from scorekeeper.errors import Refused
from scorekeeper.games.go_fish import commands as go_fish
from scorekeeper.games.loonacy.commands import LayCard
from scorekeeper.games.peace.commands import CountStacks, TurnCard
from scorekeeper.games.rummy.commands import CountHands, DiscardCard, DrawCards, LayCards
from scorekeeper.session.evidence import Evidence, Sighting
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
    players.start("rummy").do(LayCards(book, 0), CountHands((1, 11), 0, (0,)))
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


def seen(players, action, names, unsure):
    """The camera logs a move of one card, or of two, and is unsure of one picture."""
    sightings = tuple(Sighting(card(one), ((0, 0),) * 4, (IDS[unsure],)) for one in names)
    evidence = Evidence(sightings, jpeg=b".")
    revision = players.manager.snapshot.revision
    players.manager.change(revision, lambda now: now.having_seen("the cards", [action], evidence))


@pytest.mark.parametrize(("unsure", "winners"), [("Owl", None), ("Fox", (1,))])
def test_a_loonacy_win_waits_only_on_a_doubt_about_the_matching_picture(players, unsure, winners):
    players.start("loonacy").do(LayCard(0, card("Owl/Bee")))
    seen(players, Land(0, card("Owl/Fox")), ["Owl/Fox"], unsure)
    players.press("I am out of cards", seat=1)
    assert players.session.standing.winners == winners


def test_nor_does_it_follow_from_a_correction_that_shows_a_foul(players):
    players.start("loonacy").do(LayCard(0, card("Owl/Bee")), LayCard(0, card("?/Fox")))
    unread = players.last
    players.do(Finish((1,)), Correct(unread, 0, card("Cat/Fox")))
    assert players.page(0)["now"]["title"] == "Is every card right?"
    players.press("They are right", seat=0)
    assert players.session.standing.winners == (1,)


@pytest.mark.parametrize(("owner", "winners"), [(1, None), (None, None), (0, (1,))])
def test_a_go_fish_win_waits_on_a_doubtful_pair_that_may_be_the_winners(players, owner, winners):
    pair = "Owl/Cat", "Owl/Fox"
    seen(players.start("go-fish"), Lay(tuple(map(card, pair)), owner), pair, "Owl")
    players.do(Finish((1,)))
    assert players.session.standing.winners == winners


def test_a_solitaire_win_waits_on_an_unread_link_in_a_cleared_series(players):
    series = "Owl/Cat", "?/Fox", "Fox/Bee", "Bee/Kite", "Kite/Cake", "Cake/Frog", "Frog/Crab"
    players.start("solitaire", ["Ann"])
    players.press("Tap in the cards", cards=[card(one) for one in series])
    players.press("Count the face-down cards", hidden=[0] * 7, stock=72)
    for pile in range(1, 7):
        players.press("Move to pile 1", picked=[[pile, 0]])
    players.press("Clear pile 1")
    assert players.session.standing.winners is None
    (doubted,) = players.page()["now"]["groups"]
    origin = doubted["origins"]["0"]
    players.do(Correct(origin["move"], origin["place"], card("Cat/Fox")))
    assert players.session.standing.winners == (0,)
