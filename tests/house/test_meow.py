import pytest

from referee.core.shedding import Credit
from referee.games.meow.state import AddRule


def begun(players, *cards):
    players.start("meow", 3)
    for card in cards:
        players.see(card)


def test_only_the_chairman_hears_of_a_wrong_card(players):
    begun(players, "5H", "9C")
    assert players.page(0)["secret"]["title"] == "Penalty for Bob"
    assert [players.page(seat)["secret"] for seat in (None, 1, 2)] == [None] * 3
    assert not players.fouls


@pytest.mark.parametrize("card_goes_first", [True, False])
def test_a_penalty_and_the_card_going_back_count_once_in_either_order(players, card_goes_first):
    begun(players, "2H", "5H", "9C")
    if card_goes_first:
        players.see(take=["9C"])
        players.press("Penalty: Cy", 0)
    else:
        players.press("Penalty, and the card goes back", 0)
        players.see(take=["9C"])
    assert (players.state.cards, players.state.hands) == (("2H", "5H"), (7, 6, 8))


@pytest.mark.parametrize("seat", [None, 1, 2])
def test_other_pages_look_alike_whatever_the_rules_make_of_a_card(players, seat):
    def shown(card, words):
        players.start("meow", 3)
        players.tap(0, AddRule(0, "Wink", "7"))
        for one in ("5H", card, "2C"):
            players.see(one)
        return f"{players.page(seat)} {players.story}".replace(card, "").replace(words, "")

    pages = {
        shown(*card)
        for card in [
            ("6H", "6 of hearts"),
            ("8H", "8 of hearts"),
            ("7H", "7 of hearts"),
            ("9C", "9 of clubs"),
        ]
    }
    assert len(pages) == 1


def test_what_the_chairman_says_of_the_turn_is_not_told(players):
    begun(players, "5H", "6H")
    before = players.page(), players.story
    players.tap(0, Credit(2))
    assert (players.page(), players.story) == before


def test_an_author_is_reminded_of_their_rule(players):
    begun(players, "5H")
    players.press("Add a rule", 0, text="Wink", trigger="7")
    players.see("7H")
    assert "Watch for your rule: Wink" in players.page(0)["secret"]["lines"]
    players.press("Rule 1: I let it slip", 0)
    assert "Watch for your rule: Wink" not in players.page(0)["secret"]["lines"]
