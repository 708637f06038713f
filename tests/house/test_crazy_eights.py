import pytest

from referee.core.cards import UNKNOWN
from referee.core.game import Impossible
from referee.core.shedding import Draw, SetTable
from referee.games.crazy_eights.rules import NameSuit, Play
from scorekeeper.cards.commands import ChallengeFoul
from scorekeeper.errors import Refused
from tests.card_games.support import offers_on


def tapped(players, *cards, seats=3):
    players.start("crazy-eights", seats).do(*map(Play, cards))


def watched(players, *cards, seats=3):
    players.start("crazy-eights", seats)
    for card in cards:
        players.see(card)


def labels(players, seat=None):
    return [offer["label"] for offer in offers_on(players.page(seat))]


@pytest.mark.parametrize(("seats", "cards"), [(2, 7), (3, 5), (5, 5)])
def test_the_deal(players, seats, cards):
    tapped(players, "4H", seats=seats)
    assert (players.state.hands, players.state.stock) == ((cards,) * seats, 51 - cards * seats)


def test_taps_follow_suit_rank_and_draws(players):
    players.start("crazy-eights", 3).press("Turn up a card", card="4H")
    players.press("Play a card", card="KH")
    assert players.page()["now"]["lines"] == ["Play hearts, any king or an eight, or draw."]
    players.press("I play a card", 1, card="KS")
    players.press("Cy draws")
    players.press("I play a card", 2, card="2S")
    assert players.story[2:] == [
        "Bob played the king of spades",
        "Cy drew a card",
        "Cy played the 2 of spades",
    ]
    assert (players.state.hands, players.fouls) == ((4, 4, 5), [])


def test_with_nothing_to_draw_a_player_passes(players):
    tapped(players, "4H", seats=2)
    players.do(SetTable("4H", hands=(25, 26)), Draw())
    assert (players.story[-1], players.state.force.mover) == ("Ann passed", 1)


def test_a_card_out_of_turn_is_its_phones_own_and_goes_back(players):
    tapped(players, "4H")
    before = players.state
    players.press("I play a card", 2, card="9H")
    assert players.page()["now"]["lines"] == ["It is Ann's turn, not Cy's."]
    players.press("It is taken back", 2)
    assert players.state == before


def test_a_wrong_last_card_wins_only_if_the_table_allows_it(players):
    tapped(players, "4H")
    players.do(SetTable("4H", hands=(1, 5, 5)), Play("9S"))
    assert (players.fouls, players.state.winners) == (["no-match"], None)
    players.do(ChallengeFoul(players.last))
    players.vote(False)
    assert players.session.standing.winners == (0,)


@pytest.mark.parametrize(("card", "pile"), [("2H", ("4H", "2H")), ("2S", ("4H", "9S", "2S"))])
def test_a_foul_card_stays_only_if_the_next_needs_it(players, card, pile):
    tapped(players, "4H", "9S", card)
    assert (players.state.cards, players.state.foul) == (pile, None)


def test_an_unread_card_is_never_a_foul(players):
    tapped(players, "4H")
    players.tap(2, Play(UNKNOWN))
    players.do(Play("9S"))
    assert not players.fouls


@pytest.mark.parametrize(("card", "fouls"), [("2C", []), ("8D", []), ("2S", ["no-match"])])
def test_the_player_of_an_eight_names_the_suit(players, card, fouls):
    tapped(players, "4H", "8S")
    assert ["Clubs" in labels(players, seat) for seat in (None, 0, 1)] == [True, True, False]
    players.press("Clubs", 0)
    assert players.page()["table"][0]["note"] == "The suit is clubs"
    players.do(Play(card))
    assert players.fouls == fouls


def test_with_no_suit_named_the_next_card_is_not_checked(players):
    tapped(players, "4H", "8S")
    with pytest.raises((Impossible, Refused), match="The suits are"):
        players.do(NameSuit("cups"))
    players.do(Play("2D"))
    assert not players.fouls


def test_the_dealer_names_the_suit_of_a_starting_eight(players):
    tapped(players, "8S")
    players.press("Hearts", 2)
    assert (players.story[-1], players.state.force.mover) == ("Cy named hearts", 0)


def test_the_camera_calls_a_foul_and_sees_it_go_back_to_the_named_suit(players):
    watched(players, "4H", "8S")
    players.press("Clubs")
    before = players.state
    players.see("2S")
    assert (players.fouls, players.page()["table"][0]["faulty"]) == (["no-match"], [1])
    players.see(take=["2S"])
    assert players.state == before


def test_a_foul_card_that_the_camera_sees_played_on_stays(players):
    watched(players, "4H", "2S", "2H")
    assert (players.state.cards, players.state.hands) == (("4H", "2S", "2H"), (4, 4, 5))


def test_no_foul_is_shown_on_a_card_that_may_be_misread(players):
    watched(players, "4H", "4S", "9S", "2S", "4H")
    page = players.page()
    assert (page["now"]["tone"], page["questions"][0]["title"]) == (None, "Is that card right?")


def test_a_foul_that_is_tapped_back_and_then_lifted_goes_back_once(players):
    watched(players, "4H", "5H", "2S")
    players.press("It is taken back")
    players.see(take=["2S"])
    assert players.state.cards == ("4H", "5H")


def test_a_card_that_the_camera_cannot_read_is_asked_about(players):
    watched(players, "4H", "~9S")
    assert (players.fouls, players.page()["questions"][0]["title"]) == (
        [],
        "Was that the 9 of spades?",
    )


def test_a_draw_that_the_camera_missed_is_put_right(players):
    watched(players, "4H", "8S")
    players.press("Clubs")
    players.press("That was not Ann's card", player=1)
    assert players.state.wanted == "clubs or an eight"
    assert (players.state.hands, players.state.force.mover) == ((6, 4, 5), 2)


def test_the_camera_asks_before_it_calls_anyone_out(players):
    watched(players, "4H")
    players.press("Count the hands", hands=[1, 5, 5])
    players.see("9H")
    assert (players.state.winners, players.page()["questions"][0]["title"]) == (None, "Is Ann out?")
    players.press("Yes, and wins", 1)
    assert players.session.standing.winners == (0,)
