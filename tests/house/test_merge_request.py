import pytest

from referee.games.merge_request.rules import Play, SetTable
from scorekeeper.cards.indexed.commands import Missed
from scorekeeper.session.game_session import Undo
from tests.card_games.support import offers_on
from tests.house.layouts import photograph

# The table's order is not the screen's.
UP, DOWN, OTHER_UP, OTHER_DOWN = (-24, 0), (-12, 0), (0, 0), (12, 0)
BASES = ("AH", *UP), ("KH", *DOWN), ("AD", *OTHER_UP), ("KD", *OTHER_DOWN)


@pytest.fixture
def game(players):
    players.start("merge-request").see(*BASES)
    return players


def tops(game):
    return " ".join(pile[-1] for pile in game.state.piles)


def test_the_camera_finds_the_piles_by_their_first_cards_and_follows_a_turn(game):
    assert (game.story, game.page()["now"]["title"]) == ([], "Ann must play 2 cards")
    game.see(("3S", *UP))
    game.see(("QC", -11, 2))
    game.see(("JC", -10, 5))
    assert tops(game) == "3S AD JC KD"
    game.press("End turn", seat=0)
    assert game.page()["now"]["title"] == "Bob must play 2 cards"


def test_setting_out_is_no_play_and_a_pile_that_is_not_found_is_asked_for(players):
    game = players.start("merge-request")
    game.see(("AH", *DOWN))
    game.see(("9S", -8, 0))
    game.see(*BASES[:3], take="all")
    assert (game.story, game.page()["questions"][0]["title"]) == (
        [],
        "Where is the king of diamonds?",
    )
    game.see(("QS", *DOWN), BASES[3])
    assert (tops(game), game.page()["questions"]) == ("AH AD QS KD", [])


def test_cards_away_from_the_piles_are_not_played(game):
    game.see(("3S", 0, 25), ("4S", 2, 25))
    assert game.story == []


def test_a_wrong_card_is_a_foul_until_it_is_lifted_or_moved(game):
    game.see(("9S", *UP))
    game.see(("8S", *UP))
    assert game.shown_fouls[0] == "wrong-way"
    game.see(take=["8S"])
    assert (tops(game), game.state.failures) == ("9S AD KH KD", 0)
    game.see(("7S", *UP))
    game.see(("7S", *DOWN), take=["7S"])
    assert (tops(game), game.state.failures, game.state.played) == ("9S AD 7S KD", 0, 2)


def test_a_pile_that_is_slid_along_is_followed(game):
    game.see(("KD", 24, 14), take=["KD"])
    game.see(("QS", 24, 14))
    assert (tops(game), game.state.played) == ("AH AD KH QS", 1)


def test_an_unsure_card_is_asked_about_and_its_pile_is_not_lost(game):
    game.see(("~9S", *UP))
    assert game.page()["questions"][0]["title"] == "Was that the 9 of spades?"
    game.see(("2S", *UP))
    assert (game.state.piles[0], game.state.failures) == (("AH", "?", "2S"), 0)


def test_a_guess_at_the_half_covered_card_beneath_is_no_play(game):
    game.see(("~7D", *UP), ("3S", -23, 0), take=["AH"])
    assert game.state.piles[0] == ("AH", "3S")


def test_an_undone_card_is_not_taken_up_again_and_the_places_outlast_a_restart(game):
    game.see(("3S", *UP))
    game.do(Undo())
    game.see(("QS", *DOWN))
    assert tops(game) == "AH AD QS KD"
    places = game.session.notes.places
    game.restart()
    assert game.session.notes.places == places


def test_photos_may_be_taken_from_anywhere(players):
    game = players.start("merge-request")
    photograph(game, *BASES)
    photograph(game, ("AH", 0, 18), ("5C", 0, 6), ("AD", 0, -6), ("KD", 0, -18))
    assert tops(game) == "AH AD 5C KD"


def test_a_card_that_was_covered_unseen_takes_one_step(game):
    game.see(("5S", *UP))
    game.do(Missed(game.session.log.steps[-1].move.id, "3S"))
    assert (game.state.piles[0], game.state.owed) == (("AH", "3S", "5S"), 0)


def test_only_the_mover_has_buttons_to_play_with(game):
    assert "Stuck" not in [offer["label"] for offer in offers_on(game.page(1))]
    game.press("Play here", seat=0, card="2S")
    game.press("Stuck", seat=0)
    assert game.page()["now"]["lines"] == ["43 cards left unplayed."]


def test_the_last_card_wins(game):
    game.do(SetTable(1, counts=(0, 1, 0)), Play("2S", 0))
    assert game.page()["now"]["title"] == "Merged! Everybody wins"


def test_a_draw_pile_that_passes_for_a_face_is_no_play_on_the_pile_beside_it(game):
    game.see(("~9S", 19, 0))
    assert game.story == []
