import pytest

from referee.games.spoons.rules import Grab
from scorekeeper.cards.commands import ChallengeFoul
from tests.card_games.support import offers_on


def row(*names, y=0):
    return [(name, 8 * place, y) for place, name in enumerate(names)]


@pytest.fixture
def grabbed(players):
    """Cy was first, and Bob too slow."""
    players.start("spoons", 4, phones=True)
    for seat in (2, 0, 3):
        players.press("Grab a spoon", seat)
    return players


def test_with_real_spoons_the_camera_checks_and_one_tap_ends_the_round(players):
    players.start("spoons", 4).see(*row("7S", "7H", "7D", "8C"))
    assert players.page()["now"]["lines"] == ["Whoever grabbed first is out."]
    players.press("Di is out", 3)
    players.see(*row("QS", "QH", "QD", "QC"), take="all")
    assert players.page()["now"]["title"] == "Four queens"


def test_a_four_is_found_among_dropped_hands_and_only_it_is_pictured(grabbed):
    grabbed.see(*row("2S", "3S", "7S", y=12), *row("9S", "9H", "9D", "9C"))
    assert grabbed.story[-1] == "Four 9s. Bob is out."
    assert len(grabbed.session.table.evidence(grabbed.session.log.steps[-1]).sightings) == 4


def test_four_odd_cards_put_the_first_player_out_only_once_they_are_known_to_be_theirs(grabbed):
    grabbed.see(*row("7S", "7H", "7D", "8C"))
    assert (len(grabbed.state.playing), grabbed.fouls) == (4, [])
    grabbed.press("Those are Cy's")
    assert grabbed.story[-1] == "Not four of a kind. Cy is out for a false grab."
    assert grabbed.moves[0]["photo"] is not None
    grabbed.do(ChallengeFoul(grabbed.last))
    grabbed.vote(False)
    assert grabbed.state.playing == (0, 2, 3)


@pytest.mark.parametrize("answer", ["Yes", "Four of a kind"])
def test_an_unsure_card_waits_for_one_answer(grabbed, answer):
    grabbed.see(*row("7S", "7H", "7D", "~7C"))
    grabbed.press(answer)
    assert (grabbed.state.playing, grabbed.page()["questions"]) == ((0, 2, 3), [])


def test_the_last_rounds_four_left_lying_is_not_this_rounds(grabbed):
    grabbed.see(*row("9S", "9H", "9D", "9C"))
    grabbed.see(("2C", 0, 12))
    assert grabbed.state.now.four is None


def test_a_spoon_goes_quietly(players):
    before = players.start("spoons", 4, phones=True).page(1)
    players.press("Grab a spoon", 0)
    after = players.page(1)
    assert (before["now"]["title"], after["now"]["title"]) == ("3 spoons", "2 spoons")
    assert not after["history"]["items"][0]["spoken"]
    assert offers_on(after) == offers_on(before)


def test_a_fan_that_is_still_in_play_is_not_shown(players):
    players.start("spoons", 4).see(
        *((card, 2 * n, 0) for n, card in enumerate(["2S", "3S", "7S", "7H"]))
    )
    assert players.story == []


def four(rank):
    return row(*(rank + suit for suit in "SHDC"))


def test_a_four_that_was_shown_late_does_not_blind_the_next_round(players):
    players.start("spoons", 4).press("Di is out")
    players.see(*four("7"))
    players.see(take="all")
    players.see(*four("9"))
    assert players.page()["now"]["title"] == "Four 9s"


def test_a_four_that_was_shown_late_vouches_for_no_later_grab(players):
    players.start("spoons", 4, phones=True).press("Say who is out")
    players.see(*four("7"))
    players.see(take="all")
    players.do(Grab(1, 2), Grab(2, 2))
    assert players.page()["now"]["title"] == "Bob shows four cards"


def test_a_four_with_one_card_twice_gets_a_question_though_it_ended_the_round(players):
    players.start("spoons", 4, phones=True).do(Grab(0, 1), Grab(1, 1), Grab(2, 1))
    players.see(*four("7")[:3], ("7S", 24, 0))
    assert players.page()["questions"][0]["title"] == "Is that card right?"
