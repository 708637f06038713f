import pytest

from scorekeeper.cards.commands import Correct
from scorekeeper.cards.indexed.commands import Missed
from tests.house.layouts import fan, photograph

PILE = (-35, -25)
CLOSING = fan("2S 3S 4S 5S", -10, -10), fan("9H 9D 7C", 15, -10), fan("JC QC KC AC", -10, 10)


@pytest.fixture
def game(players):
    players.start("house-rummy").see(("8D", *PILE))
    return players


def melds(game):
    return [" ".join(group.cards) for group in game.state.groups]


def rules(game):
    return game.shown_fouls


def test_turns_need_no_tap(game):
    game.see(("2C", *PILE))
    game.see(take=["2C"])
    game.see(*fan("2C 2S 2H", 0, 0))
    game.see(("KD", *PILE))
    assert game.story == [
        "The discards start with the 8 of diamonds.",
        "Ann discarded the 2 of clubs",
        "Bob took the 2 of clubs",
        "Bob laid 3 cards",
        "Bob discarded the king of diamonds",
    ]
    assert (game.state.hands, game.state.discards) == ((11, 8), ("8D", "KD"))


def test_melds_are_told_apart_by_where_they_lie_and_each_gets_its_verdict(game):
    game.see(*fan("4H 7S 6H", 0, 0), *fan("QS QH JD", 14, 0), *fan("9S 9D 9C", 0, 15, step=8))
    assert melds(game) == ["4H 7S 6H", "QS QH JD", "9S 9D 9C"]
    assert [group["note"] for group in game.page()["table"][2:]] == [
        "A run of 3 hearts, with 1 wild card.",
        "These are neither all of one rank nor all of one suit.",
        "A set of 9s.",
    ]
    game.see(("2C", *PILE))
    assert rules(game) == ["bad-meld"]
    game.see(take=["QS", "QH", "JD"])
    assert (melds(game), game.state.hands) == (["4H 7S 6H", "9S 9D 9C"], (5, 11))


def test_a_meld_may_be_laid_card_by_card_and_added_to_later(game):
    for card in fan("4H 5H 6H", 0, 0):
        game.see(card)
    game.see(("2C", *PILE))
    game.see(("3H", -2, 0))
    assert (melds(game), game.state.hands) == (["4H 5H 6H 3H"], (8, 11))


def test_a_meld_that_touches_another_stays_its_own(game):
    game.see(*fan("4H 5H 6H", 0, 0))
    game.see(*fan("KS KD KC", 10, 0))
    game.see(("KH", 16, 0))
    assert melds(game) == ["4H 5H 6H", "KS KD KC KH"]


def test_a_card_can_change_melds(game):
    game.see(*fan("3H 4H 5H 6H", 0, 0))
    game.see(*fan("6H 6S 6D", 0, 20), take=["6H"])
    assert (melds(game), game.state.hands) == (["3H 4H 5H", "6H 6S 6D"], (6, 11))


def test_a_good_meld_that_is_hidden_or_slid_along_is_unchanged(game):
    game.see(*fan("4H 5H 6H", 0, 0))
    game.see(take=["4H", "5H", "6H"])
    game.see(*fan("4H 5H 6H", 10, 20))
    assert (melds(game), len(game.story)) == (["4H 5H 6H"], 2)


def test_the_only_discard_can_be_taken_and_one_that_was_hidden_was_not(game):
    game.see(take=["8D"])
    assert game.state.discards == ()
    game.see(("8D", *PILE))
    assert (game.state.discards, game.state.drawn, len(game.story)) == (("8D",), None, 1)
    game.see(take=["8D"])
    game.see(("2C", -30, -22))
    assert (game.state.discards, game.state.mover) == (("2C",), 1)


def test_the_discards_can_be_slid_along(game):
    game.see(("8D", 20, 20), take=["8D"])
    game.see(("2C", 20, 20))
    assert (game.state.discards, melds(game)) == (("8D", "2C"), [])


def test_an_unsure_card_is_no_foul_and_is_laid_once(game):
    game.see(*fan("4H ~KS 6H", 0, 0))
    game.see(("2C", *PILE))
    assert (melds(game), rules(game)) == (["4H ? 6H"], [])
    game.do(Correct(game.session.log.steps[1].move.id, 1, "5H"))
    game.see(("3H", -2, 0))
    assert melds(game) == ["4H 5H 6H 3H"]


def test_a_guess_at_the_half_covered_discard_beneath_ends_no_turn(game):
    game.see(("~KD", *PILE), ("2C", -34, -25), take=["8D"])
    assert (game.state.discards, game.state.mover) == (("8D", "2C"), 1)


def test_a_card_that_is_there_twice_gets_a_question(game):
    game.see(*fan("4H 5H 6H", 0, 0))
    game.see(*fan("5H 5S 5C", 0, 20))
    assert game.page()["questions"][0]["title"] == "Is that card right?"


def test_a_hand_in_view_is_not_shown_until_it_is_laid_as_melds(game):
    hand = "2S 3S 4S KD 9H JC 5D"
    game.see(*fan(hand, 0, 0))
    assert (melds(game), "KD" in str(game.page())) == ([], False)
    assert game.page()["questions"][0]["title"] == "Are those 7 cards a closing hand?"
    game.see(take=hand.split()[3:])
    assert (melds(game), game.page()["questions"]) == (["2S 3S 4S"], [])


@pytest.mark.parametrize("spread", [CLOSING, [fan("2S 9H JC 3S QC 9D 4S KC 7C 5S AC", 0, 0)]])
def test_the_closing_hand_wins(game, spread):
    game.see(*(card for meld in spread for card in meld))
    game.see(("2C", *PILE))
    assert (game.state.winners, game.page()["now"]["title"]) == ((0,), "Ann is out")


def test_a_hand_shown_after_its_closing_card_takes_one_tap(game):
    game.see(("2C", *PILE))
    game.see(*(card for meld in CLOSING for card in meld))
    game.press("Yes, Ann is out", seat=0)
    assert game.state.winners == (0,)


def test_a_missed_discard_takes_one_step(game):
    game.see(*fan("4H 5H 6H", 0, 0))
    game.do(Missed(game.session.log.steps[-1].move.id, "2C"))
    assert (game.state.hands, game.state.mover) == ((11, 9), 1)


def test_by_photos_from_anywhere(players):
    game = players.start("house-rummy")
    photograph(game, ("8D", 0, 0))
    photograph(game, ("2C", 30, 20), *fan("4H 5H 6H", -30, -20))
    assert (melds(game), game.state.discards, game.state.mover) == (["4H 5H 6H"], ("8D", "2C"), 1)


def test_by_taps(players):
    game = players.start("house-rummy", wild=12)
    game.press("Turn up a card", seat=1, card="8D")
    game.press("Take the 8 of diamonds", seat=0)
    game.press("Lay a meld", seat=0, cards=["8D", "8S", "QH"])
    game.press("Add", seat=0, cards=["8C"])
    game.press("Go out", seat=0, cards=["2S", "3S", "4S", "5S", "KH", "KD", "KC"])
    assert game.state.winners == (0,)


def test_a_draw_pile_that_passes_for_a_face_is_no_discard_and_no_meld(players):
    players.start("house-rummy").see(("~3S", -28, -25))
    players.see(("8D", *PILE))
    players.see(("~4S", -28, -25), take=["~3S"])
    assert players.story == ["The discards start with the 8 of diamonds."]


def test_clearing_the_last_games_cards_away_is_no_draw(players):
    players.start("house-rummy").see(*fan("4H 9S KD", 0, 0))
    players.see(take="all")
    assert players.story == []
