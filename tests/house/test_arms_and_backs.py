"""What arms, face-down cards and draws tell the house games."""

import pytest

from referee.games.bluff.rules import Lay
from referee.games.skull.rules import Place
from scorekeeper.session.game_session import Undo
from tests.house.support import ANN, BOB, CY

STACKS = ("back", 0, 15), ("back", -20, -10), ("back", 20, -10)


def questions(game):
    return [panel["title"] for panel in game.page()["questions"]]


@pytest.fixture
def uno(players):
    """Everyone has played once, so their sides are known, and it is Ann's turn."""
    players.start("uno", 3).see("red-4")
    for card, side in ("red-5", ANN), ("red-6", BOB), ("red-7", CY):
        players.see(card, side=side)
    return players


def test_a_hand_at_the_draw_pile_is_the_movers_draw(uno):
    uno.draw(ANN)
    assert (uno.story[-1], uno.state.hands) == ("Ann drew 1 card", (7, 6, 6))


def test_another_players_hand_at_the_draw_pile_draws_nothing(uno):
    uno.draw(CY)
    assert uno.state.hands == (6, 6, 6)


def test_a_debt_that_is_drawn_card_by_card_is_drawn_once(uno):
    uno.see("red-draw2", side=ANN)
    uno.draw(BOB)
    uno.draw(BOB)
    uno.see("red-1", side=CY)
    assert (uno.state.hands, uno.fouls) == ((5, 8, 5), [])


def test_a_later_players_arm_shows_that_the_mover_drew_unseen(uno):
    uno.see("red-1", side=BOB)
    assert uno.story[-2:] == ["Ann drew 1 card", "Bob played a red 1"]


def test_the_sides_are_still_known_after_a_restart(uno):
    uno.restart()
    uno.see()
    uno.see("red-1", side=BOB)
    assert uno.state.hands == (7, 5, 6)


def test_a_card_from_an_arm_that_was_not_seen_is_the_movers(uno):
    uno.see("red-1")
    assert uno.state.hands == (5, 6, 6)


@pytest.fixture
def merging(players):
    players.start("merge-request", 3)
    players.see(("AH", -24, 0), ("KH", -12, 0), ("AD", 0, 0), ("KD", 12, 0))
    players.see(("3S", -24, 0), side=ANN)
    return players


def test_drawing_ends_a_turn_of_merge_request_once_enough_is_played(merging):
    merging.draw(ANN, y=-12)
    assert merging.state.mover == 0
    merging.see(("QC", -12, 0), side=ANN)
    merging.draw(ANN, y=-12)
    merging.draw(ANN, y=-12)
    assert (merging.story[-1], merging.state.mover) == ("Ann ended the turn", 1)


def test_so_does_the_next_players_arm(merging):
    merging.see(("QC", -12, 0), side=ANN)
    merging.see(("4S", -24, 0), side=BOB)
    assert merging.story[-2:] == [
        "Ann ended the turn",
        "Bob played the 4 of spades onto a rising pile",
    ]


@pytest.fixture
def skull(players):
    players.start("skull", 3)
    for stack, side in zip(STACKS, (ANN, BOB, CY), strict=True):
        players.see(stack, side=side)
    return players


def test_each_back_on_a_stack_is_a_card_placed(skull):
    assert skull.story == []
    skull.see(STACKS[0], side=ANN)
    skull.see(STACKS[1], side=BOB)
    assert skull.state.down == (2, 2, 1)


def test_a_card_that_looks_like_two_is_placed_once(skull):
    skull.see(STACKS[0], STACKS[0], side=ANN)
    assert skull.state.down == (2, 1, 1)


def test_a_card_that_was_tapped_in_first_is_placed_once(skull):
    skull.do(Place(0))
    skull.see(STACKS[0], side=ANN)
    assert skull.state.down == (2, 1, 1)


@pytest.fixture
def bluff(players):
    players.start("bluff", 3).see("back", "back", side=ANN)
    return players


def test_the_camera_counts_a_lead_and_asks_only_for_its_value(bluff):
    assert questions(bluff) == ["Ann laid 2 cards. Of which value?"]
    bluff.press("7")
    assert (bluff.story, questions(bluff)) == (["Ann claimed two 7s"], [])


def test_cards_that_are_added_before_the_value_is_named_are_kept(bluff):
    bluff.see("back", side=BOB)
    bluff.press("7")
    assert bluff.story == ["Ann claimed two 7s", "Bob claimed one 7"]


def test_an_unknown_arm_is_asked_about_and_then_known(bluff):
    bluff.press("7")
    bluff.see("back", side=CY)
    assert questions(bluff) == ["Who laid those cards?"]
    bluff.press("Cy")
    bluff.see("back", side=ANN)
    bluff.see("back", side=CY)
    assert (bluff.story[1:], questions(bluff)) == (
        ["Cy claimed one 7", "Ann claimed one 7", "Cy claimed one 7"],
        [],
    )


def test_a_neat_stack_is_recounted_with_one_tap(bluff):
    bluff.press("7")
    bluff.press("3")
    assert bluff.story == ["Ann claimed three 7s"]
    bluff.do(Undo())
    assert bluff.story == ["Ann claimed two 7s"]


def test_cards_that_were_tapped_in_first_are_laid_once(bluff):
    bluff.press("7")
    bluff.do(Lay(1, 1))
    bluff.see("back", side=BOB)
    assert bluff.state.pile == 3


@pytest.mark.parametrize(
    ("answer", "pile"), [("Yes, play on", ["red-4"]), ("No, left over", [])], ids=["yes", "no"]
)
def test_a_card_that_lay_there_when_the_last_game_ended_is_asked_about(players, answer, pile):
    players.start("uno", 3).see("red-4")
    players.start("uno", 3).see("red-4")
    assert questions(players) == ["Does this game start with this card?"]
    players.press(answer)
    assert (list(players.state.cards), questions(players)) == (pile, [])


def test_a_new_card_that_is_already_in_view_starts_the_game(players):
    players.start("uno", 3).see("red-4")
    players.start("uno", 3).see("blue-9")
    assert (list(players.state.cards), questions(players)) == (["blue-9"], [])
