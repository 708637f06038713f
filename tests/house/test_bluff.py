import pytest

from referee.games.bluff.rules import Lay
from scorekeeper.session.game_session import Undo


@pytest.fixture
def claimed(players):
    """Ann has laid two eights, or says so."""
    players.start("bluff", 3).press("Lay 2", 0, rank=8)
    return players


def test_a_round_by_taps(claimed):
    claimed.press("Add 1", 1)
    claimed.press("Call bluff", 2)
    claimed.press("It is a bluff", 2)
    assert claimed.story == [
        "Ann claimed two 8s",
        "Bob claimed one 8",
        "Cy called bluff",
        "Cy flipped a card: a bluff. Bob takes 3 cards.",
    ]
    assert claimed.page()["notes"] == {"0": "16 cards", "1": "19 cards", "2": "17 cards"}


def test_a_flipped_card_is_a_call_and_the_caller_can_be_put_right(claimed):
    claimed.see("8H")
    assert claimed.page()["now"]["title"] == "True! Bob takes 2 cards."
    claimed.press("Cy called", 2)
    assert claimed.state.hands == (16, 17, 19)
    assert claimed.page()["questions"] == []


def test_a_hand_that_the_camera_can_see_is_no_call_and_is_in_no_picture(claimed):
    claimed.see(("2C", 20, 0), ("3C", 21.5, 0), ("4C", 23, 0))
    assert claimed.state.pile == 2
    claimed.see("9H")
    assert claimed.state.hands == (18, 17, 17)
    assert [
        one.card for one in claimed.session.table.evidence(claimed.session.log.steps[-1]).sightings
    ] == ["9H"]
    assert not any(card in str(claimed.page()) for card in ("2C", "3C", "4C"))


def test_two_flipped_cards_decide_nothing(claimed):
    claimed.see(("8H", 0, 0), ("9H", 10, 0))
    assert "Only one card" in claimed.watcher.sight.problem
    claimed.see(take=["8H"])
    assert claimed.state.outcome.card == "9H"


@pytest.mark.parametrize("answer", ["Yes", "It is a bluff"])
def test_an_unsure_card_waits_for_one_answer(claimed, answer):
    claimed.press("Call bluff")
    claimed.see("~9H")
    assert claimed.state.pile == 2
    claimed.press(answer, 1)
    assert claimed.state.hands == (18, 17, 17)
    assert claimed.page()["questions"] == []


def test_a_back_that_passes_for_a_face_is_no_call_and_hides_none(claimed):
    claimed.see("~3S")
    assert claimed.state.caller is None
    claimed.see(("9H", 2, 1))
    assert claimed.state.outcome.card == "9H"


def test_an_unsure_card_can_be_laid_again(claimed):
    claimed.press("Call bluff")
    claimed.see("~6H")
    claimed.see("9H", take="all")
    assert (len(claimed.story), claimed.state.outcome.card) == (3, "9H")
    assert claimed.page()["questions"] == []


def test_a_card_that_was_undone_or_is_left_lying_settles_no_later_claim(claimed):
    claimed.see("9H")
    claimed.do(Undo(), Lay(1, 1))
    claimed.see()
    assert claimed.state.pile == 3
