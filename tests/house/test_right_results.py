"""A card counts for whoever played it, as often as it is played, and wins only if it is right."""

import pytest

from referee.core.shedding import SetTable
from referee.games.bluff import rules as bluff
from referee.games.house_rummy import actions as rummy_actions
from referee.games.rat_slap import rules as rat_slap
from referee.games.skull import rules as skull
from scorekeeper.cards.commands import Correct
from scorekeeper.errors import Refused
from tests.house.layouts import fan
from tests.house.support import PICTURE, face
from vision.cards.tracker import CardTracker


def photograph(players, *names):
    faces = [face(name, 10 * place) for place, name in enumerate(names)]
    players.watcher.tracker = CardTracker(lambda _: faces)
    players.watcher.see_photo(PICTURE)


def test_a_card_tapped_out_of_turn_is_that_phones_foul(players):
    players.start("uno", 3).do(SetTable("red-5", mover=0, hands=(1, 7, 7)))
    players.press("Play a card", 2, cards=["red-7"])
    assert players.story[-1] == "Cy played a red 7"
    assert (players.fouls, players.session.standing.winners) == (["out-of-turn"], None)


@pytest.fixture
def out_with_a_twin(players):
    players.start("house-rummy").do(rummy_actions.TurnUp("8D"))
    for meld in ("2S 3S 4S 5S", "9H 9D 9C", "JC QC KC AC"):
        players.do(rummy_actions.Lay(tuple(meld.split())))
    players.do(rummy_actions.Discard("2S"))
    return players


def test_going_out_with_a_card_that_is_on_the_table_is_asked_about(out_with_a_twin):
    game = out_with_a_twin
    game.restart()
    assert game.session.standing.winners is None
    assert game.page(1)["questions"][0]["title"] == "Is that card right?"
    with pytest.raises(Refused, match="Answer the question"):
        game.do(rummy_actions.Draw())


@pytest.mark.parametrize(
    ("label", "answer"), [("Yes, play on", {}), ("The latest one is another card", {"card": "6H"})]
)
def test_the_answer_gives_the_win(out_with_a_twin, label, answer):
    out_with_a_twin.press(label, 1, **answer)
    assert out_with_a_twin.session.standing.winners == (0,)


def test_skull_counts_the_same_rose_in_a_later_rounds_photo(players):
    players.start("skull", 3)
    for seat in 0, 1:
        players.do(skull.Bet(seat, 1))
        photograph(players, "2C")
    assert players.session.standing.scores == (1, 1, 0)


def test_bluff_counts_the_same_card_in_a_later_rounds_photo_but_once_a_round(players):
    players.start("bluff", 3)
    for _ in range(2):
        players.do(bluff.Lay(players.state.mover, 1, 8))
        photograph(players, "8H")
        photograph(players, "8H")
    assert sum("flipped the 8 of hearts" in line for line in players.story) == 2


def test_stuck_never_takes_the_place_of_end_turn_and_asks_first(players):
    end_turn, stuck = players.start("merge-request").page()["now"]["offers"]
    assert (end_turn["label"], end_turn["enabled"]) == ("End turn", False)
    assert "ends the game" in stuck["confirm"]


def test_counts_that_hang_on_an_unanswered_slap_are_marked(players):
    players.start("rat-slap").do(
        *map(rat_slap.Flip, ("7H", "7C")), rat_slap.Slap(0), rat_slap.Take()
    )
    assert set(players.page()["notes"].values()) == {"at a guess"}
    players.press("Bob")
    assert players.page()["notes"] == {}


def test_skull_counts_a_corrected_card_once(players):
    players.start("skull", 3).do(skull.Bet(0, 2))
    photograph(players, "2C")
    players.do(Correct(players.last, 0, "3C"))
    photograph(players, "2C")
    assert [turned.card for turned in players.state.bet.turned] == ["3C"]


def test_going_out_over_an_unread_meld_waits_for_its_name(players):
    players.start("house-rummy").do(rummy_actions.TurnUp("8D"))
    players.see(*fan("JC QC ~2H AC", 0, 0))
    for meld in ("2S 3S 4S 5S", "9H 9D 9C"):
        players.do(rummy_actions.Lay(tuple(meld.split())))
    players.do(rummy_actions.Discard("6H"))
    assert players.session.standing.winners is None
    players.press("No, another", card="KC")
    assert players.session.standing.winners == (0,)
