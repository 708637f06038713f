import pytest

from referee.games.skull.rules import Bet, Recount
from scorekeeper.cards.commands import Correct


@pytest.fixture
def skull(players):
    return players.start("skull", 3)


def test_a_round_by_taps(skull):
    skull.press("Everyone placed one")
    skull.press("Bet 1", 0)
    skull.press("Bet 3", 1)
    skull.press("The rest passed")
    assert skull.page()["now"]["lines"] == ["First 2 of their own, from the top."]
    skull.press("A rose", 1)
    skull.press("A skull", 1)
    assert skull.page()["now"]["title"] == "Bob loses the bet, and a card, unseen."
    assert skull.story[-2:] == ["Bob flipped a rose", "Bob flipped a skull, and lost the bet"]


def test_the_camera_ends_the_bidding_and_counts_the_roses(skull):
    skull.do(Bet(1, 3))
    skull.see("2C")
    skull.see(("3C", 2, 0), ("4C", 12, 0))
    assert skull.session.standing.scores == (0, 1, 0)


def test_cards_flipped_before_the_bet_is_tapped_in_are_not_lost(skull):
    skull.see(("KC", 0, 0), ("2C", 10, 0))
    skull.do(Bet(0, 2))
    skull.see()
    assert [turned.card for turned in skull.state.outcome.turned] == ["2C", "KC"]


def test_cards_shown_off_between_rounds_count_for_nothing(skull):
    skull.see("KC")
    skull.see(take="all")
    skull.do(Bet(0, 2))
    skull.see(("QC", 20, 0), ("3C", 21.5, 0))
    assert skull.state.bet.turned == ()


def test_a_back_that_passes_for_a_face_does_not_end_the_bidding(skull):
    skull.do(Bet(0, 1))
    skull.see("~3S")
    assert skull.state.rivals == (1, 2)


def test_a_rose_that_was_tapped_in_is_not_counted_again_by_the_camera(skull):
    skull.do(Bet(0, 3))
    skull.press("A rose")
    skull.see("2C")
    skull.see(("3C", 10, 0))
    assert len(skull.state.bet.turned) == 2


def test_more_cards_than_were_bet_are_not_guessed_at(skull):
    skull.do(Bet(0, 1))
    skull.see(("KC", 0, 0), ("2C", 10, 0))
    assert "More cards" in skull.watcher.sight.problem
    assert skull.state.outcome is None


@pytest.mark.parametrize("answer", ["Yes", "A rose"])
def test_an_unsure_card_counts_once(skull, answer):
    skull.do(Bet(0, 3))
    skull.see("~2C")
    skull.press(answer)
    assert (len(skull.state.bet.turned), skull.page()["questions"]) == (1, [])


def test_a_rose_corrected_to_a_skull_loses_the_bet(skull):
    skull.do(Bet(0, 2))
    skull.see("2C")
    first = skull.last
    skull.see(("3C", 10, 0))
    skull.do(Correct(first, 0, "QC"))
    assert (skull.state.wins, skull.state.held) == ((0, 0, 0), (3, 4, 4))


def test_no_raise_is_offered_once_a_recount_leaves_no_room_for_one(skull):
    skull.do(Bet(1, 3), Recount((1, 1, 1)))
    assert [offer["label"] for offer in skull.page()["now"]["offers"]] == [
        "Pass",
        "The rest passed",
    ]
