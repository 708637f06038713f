import pytest

from referee.games.mongoose.rules import SetTable
from tests.house.layouts import photograph

ANN, BOB, CENTRE, BESIDE_IT = (-25, 0), (25, 0), (0, 0), (7, 0)


@pytest.fixture
def game(players):
    """After the first round, with Ann to play."""
    players.start("mongoose").see(("9C", *ANN))
    players.see(("4D", *BOB))
    return players


def tops(game):
    return " ".join(pile[-1] if pile else "-" for pile in game.state.piles)


def test_the_camera_learns_whose_stack_is_whose_and_where_the_aces_go(game):
    game.see(("AS", *CENTRE))
    game.see(("AH", *BESIDE_IT))
    game.see(("2S", 1, 1))
    game.see(("6H", *BOB))
    assert (tops(game), game.state.mover) == ("9C 6H 2S AH - -", 0)
    game.see(("3C", *ANN))
    assert game.page()["now"]["title"] == "Bob to play"


def test_a_face_up_card_moves_over_and_what_it_uncovers_is_no_play(game):
    game.see(("9C", *BOB), take=["9C"])
    game.see(("5C", *ANN))
    game.see(("9C", *ANN), take=["9C"])
    assert (tops(game), game.state.face_down, game.state.mover) == ("9C 4D - - - -", (24, 25), 1)


def test_a_miss_is_named_only_once_it_is_called(game):
    game.see(("2C", *ANN))
    assert "could have" not in str(game.page(1))
    game.press("Mongoose!", seat=1)
    now = game.page()["now"]
    assert now["title"] == "Mongoose! Bob gives Ann 2 cards"
    assert now["lines"][0] == "The 9 of clubs could have gone on the 4 of diamonds, on Bob's stack."


def test_a_false_call_is_a_foul_that_can_be_disputed(game):
    game.press("Ann calls Mongoose")
    page = game.page()
    assert (page["now"]["title"], game.shown_fouls[0]) == (
        "No Mongoose",
        "false-call",
    )


def test_cards_that_land_together_are_taken_in_a_lawful_order(game):
    game.see(("3C", *ANN), ("AS", *CENTRE), ("9C", *BOB), take=["9C"])
    assert (tops(game), game.state.mover, game.state.misses) == ("3C 9C AS - - -", 1, ())


def test_a_card_shown_on_the_way_to_its_pile_counts_once(game):
    game.see(("KS", -25, 14))
    assert len(game.story) == 2
    game.see(("KS", *BOB), take=["KS"])
    assert (tops(game), game.state.face_down) == ("9C KS - - - -", (24, 25))


def test_a_wrong_card_is_put_right_by_moving_it(game):
    game.see(("3C", *BOB))
    assert game.shown_fouls[0] == "not-higher"
    game.see(("3C", *ANN), take=["3C"])
    assert (tops(game), game.state.mover) == ("3C 4D - - - -", 1)


def test_an_unread_card_that_leaves_its_stack_is_the_face_up_one(players):
    game = players.start("mongoose")
    game.see(("~9C", *ANN))
    game.see(("4D", *BOB))
    game.see(("9C", *BOB), take=["~9C"])
    assert (tops(game), game.state.face_down) == ("- 9C - - - -", (25, 25))


@pytest.mark.parametrize("place", [ANN, (-25, 14)])
def test_a_stack_is_turned_over_with_no_tap(game, place):
    game.see(("3C", *ANN))
    game.do(SetTable(0, face_down=(0, 49)))
    game.see(("9C", *place), take=["9C", "3C"])
    assert (game.state.piles[0], game.state.face_down[0], game.state.mover) == (("9C",), 1, 1)


def test_a_stack_turned_over_early_is_no_longer_there_to_play_on(game):
    game.do(SetTable(0, face_down=(50, 0)))
    game.see(take=["4D"])
    game.see(("5C", *ANN))
    assert (game.state.piles[1], game.state.misses) == ((), ())


def test_a_photo_shows_that_a_face_up_card_has_moved(players):
    game = players.start("mongoose")
    photograph(game, ("9C", *ANN))
    photograph(game, ("9C", *ANN), ("4D", *BOB))
    photograph(game, ("9C", *BOB))
    assert tops(game) == "- 9C - - - -"


def test_by_taps(players):
    game = players.start("mongoose")
    game.press("Turn up a card", seat=0, card="9C", pile=0)
    game.press("Turn up a card", seat=1, card="4D", pile=1)
    game.press("Play the 9 of clubs", seat=0, pile=1)
    assert game.story[-1] == "Ann put the 9 of clubs onto Bob's stack"
    game.press("A pile has another top card", piles=[2], cards=["2S"], mover=1)
    assert (tops(game), game.state.mover) == ("- 9C 2S - - -", 1)


def test_a_call_on_an_unread_card_waits_to_be_told_which_it_is(game):
    game.see(("9C", *BOB), take=["9C"])
    game.see(("~AS", *ANN))
    game.press("Mongoose!", seat=1)
    assert (game.page()["now"]["title"], game.fouls) == ("Cannot tell yet", [])
    game.press("Yes")
    assert game.page()["now"]["title"] == "Mongoose! Bob gives Ann 2 cards"


def test_backs_that_pass_for_faces_start_no_stack(players):
    players.start("mongoose").see(("~9C", *ANN), ("~4D", *BOB))
    assert players.story == []
