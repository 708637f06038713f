from itertools import islice

import pytest

from referee.games.rat_slap.rules import Flip, Recount, Slap
from scorekeeper.cards.commands import ChallengeFoul
from scorekeeper.cards.indexed.commands import Act, Attribute, Race
from scorekeeper.errors import Refused
from scorekeeper.session.game_session import Undo
from tests.card_games.support import offers_on
from tests.house.support import PICTURE, face
from vision.cards.seen import Look
from vision.render.faces.film import FaceFilm


@pytest.fixture
def game(players):
    return players.start("rat-slap")


def turn_up(game, *cards):
    for card in cards:
        game.see(card)


def slap(game):
    under = Look(PICTURE, (face(game.state.pile[-1]),), time=0)
    game.watcher.change(lambda session: session.table.hand_fell(under, None))


def test_the_camera_follows_a_debt_and_the_pile_being_taken(game):
    turn_up(game, "4C", "QH", "5D")
    assert game.page()["now"]["title"] == "Ann owes 1 card"
    turn_up(game, "9S")
    assert game.page()["now"]["title"] == "Bob takes the pile"
    game.see(take="all")
    assert (game.state.stacks, game.story[-1]) == ((23, 29), "Bob took 4 cards")
    assert game.page()["questions"] == []


def test_a_pattern_is_not_given_away_and_a_slap_is_ruled_on_with_its_cards(game):
    turn_up(game, "2C", "7H", "7S")
    assert game.page()["now"]["title"] == "Bob to turn a card"
    slap(game)
    now = game.page()["now"]
    assert (now["title"], now["groups"][0]["cards"]) == ("Good slap!", ["7H", "7S"])


def test_play_goes_on_while_nobody_has_said_whose_hand_it_was(game):
    turn_up(game, "7H", "7S")
    game.see(take="all")
    turn_up(game, "3D")
    assert game.page(0)["questions"][0]["title"] == "Whose hand was it?"
    game.press("Bob", seat=0)
    assert (game.state.stacks, game.story[-1]) == ((25, 26), "Bob turned up the 3 of diamonds")
    assert game.page()["questions"] == []


def test_a_slap_can_be_given_to_another_player_after_the_pile_is_taken(game):
    turn_up(game, "7H", "7S")
    game.press("Bob slapped")
    game.see(take="all")
    mend = "It was somebody else"
    assert mend not in str(game.page(0))
    (offer,) = [one for one in game.moves[1]["more"] if one["label"] == mend]
    game.do(Attribute(offer["deed"]["move"], 0))
    assert game.story[2:] == ["Ann won the slap", "Ann took 2 cards"]
    assert game.state.stacks == (27, 25)


@pytest.mark.parametrize(("side", "pile"), [(90, ("4C", "2H")), (None, ("4C", "KS", "2H"))])
def test_one_arm_turns_one_card_whatever_seems_to_peep_from_under_it(game, side, pile):
    turn_up(game, "4C")
    game.see(("KS", 1, 0), ("2H", 2, 0), side=side)
    assert game.state.pile == pile


def test_a_tap_after_the_cameras_slap_names_the_hand(game):
    turn_up(game, "7H", "7S")
    slap(game)
    game.tap(1, Slap(0, 1))
    game.tap(0, Slap(0, 0))
    assert game.story[2:] == ["Bob won the slap"]


def test_a_late_slap_is_wrong_unless_the_table_allows_it(game):
    turn_up(game, "7H", "7S", "2C")
    game.press("Bob slapped")
    assert game.page()["now"]["lines"][0].startswith("Too late")
    game.do(ChallengeFoul(game.last))
    game.vote(False)
    assert (game.fouls, game.state.won_by) == ([], 1)


@pytest.mark.parametrize(("card", "slaps"), [("2D", 0), ("7S", 1)])
def test_a_hand_that_hid_a_new_card_slapped_only_if_that_card_was_worth_it(game, card, slaps):
    turn_up(game, "4C", "7H")
    slap(game)
    game.see(card)
    game.watcher.change(lambda session: session.table.card_under_hand())
    assert game.fouls == []
    assert game.story[3:] == ["Somebody won the slap."] * slaps


def test_a_pile_taken_for_no_reason_seen_gets_a_question(game):
    turn_up(game, "4C", "7H")
    game.see(take="all")
    assert game.page()["questions"][0]["title"] == "Who took the pile?"
    game.press("Bob")
    assert game.state.stacks == (25, 27)


def test_a_doubtful_card_is_asked_about_and_never_makes_a_slap_wrong(game):
    turn_up(game, "7H", "~7S")
    game.press("Ann slapped")
    assert (game.fouls, game.page()["now"]["title"]) == ([], "Cannot tell yet")
    assert game.page(1)["questions"][0]["title"] == "Was that the 7 of spades?"
    game.press("Yes", seat=1)
    assert game.state.won_by == 0


def test_a_card_seen_too_often_gets_a_plain_question(game):
    game.do(Flip("7H"), Flip("2C"), Flip("3C"), Flip("7H"))
    [line] = game.page()["questions"][0]["lines"]
    assert line == "The 7 of hearts has turned up 2 times, and your deck has only 1."
    game.press("The earlier one is another card", card="7D")
    assert (game.state.pile[0], game.page()["questions"]) == ("7D", [])
    game.do(Flip("2C"))
    game.press("Yes, play on")
    assert game.page()["questions"] == []


def test_two_decks_may_show_a_card_twice(players):
    players.start("rat-slap", packs=2).do(Flip("7H"), Flip("7H"))
    assert players.page()["questions"] == []


def test_one_step_puts_back_a_missed_card(game):
    turn_up(game, "4C", "9D")
    game.press("A card was missed under the top one", card="JS")
    assert (game.state.pile, game.state.won_by) == (("4C", "JS", "9D"), 1)


def test_a_card_lifted_off_again_leaves_the_game(game):
    turn_up(game, "4C", "9D", "5S")
    game.see(take=["5S"])
    assert (game.state.pile, game.state.mover) == (("4C", "9D"), 0)


def test_cards_away_from_the_pile_are_neither_played_nor_shown(game):
    turn_up(game, "4C")
    game.see(("KS", 30, 20))
    assert (game.state.pile, len(game.watcher.sight.cards)) == (("4C",), 1)


def test_neither_undo_nor_a_restart_nor_a_rematch_takes_a_card_up_again(game):
    turn_up(game, "4C", "9D")
    game.do(Undo())
    game.restart()
    game._showing = {}
    game.see()
    assert game.state.pile == ("4C",)
    game.start("rat-slap").see("4C", "9D")
    assert game.state.pile == ()


def test_a_phone_slaps_only_for_itself_and_excuses_nothing(game):
    game.do(Flip("4C"))
    assert [one["label"] for one in offers_on(game.page(1))] == ["Slap!", "Turn up a card"]
    for fields in ({"seat": 0}, {"seat": 1, "excused": True}):
        assert not Race("slap", {"round": 0, **fields}).open_to(game.session, 1)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        (Act("flip", {"card": "red-7"}), "no such card"),
        (Act("end", {}), "no such move"),
        (Race("flip", {"card": "7H"}), "wait its turn"),
    ],
)
def test_nonsense_is_refused(game, command, message):
    with pytest.raises(Refused, match=message):
        game.do(command)


def test_a_wrong_number_of_players_gets_a_plain_question(players):
    with pytest.raises(Refused, match=r"takes 2 to 12 players, not 1\. Who else is playing\?"):
        players.start("rat-slap", 1)


def test_the_last_slap_wins_the_game_when_it_is_claimed_after_the_pile_has_gone(game):
    game.do(Recount((51, 1), 0))
    turn_up(game, "7H", "7S")
    game.see(take="all")
    game.press("Ann")
    assert (game.state.winners, game.story[-1]) == ((0,), "Ann won the slap")
    assert game.page()["now"]["title"] == "The game is over"


def test_a_pile_that_was_won_can_be_picked_up_card_by_card(game):
    turn_up(game, "4C", "7H", "7S")
    game.press("Bob slapped")
    game.see(take=["7S"])
    game.see(take="all")
    assert (game.fouls, game.story[-1]) == ([], "Bob took 3 cards")


def test_a_card_can_be_lifted_however_often_it_was_slapped(game):
    turn_up(game, "4C", "9D")
    game.do(*[Slap(0, 1)] * 10)
    game.see(take=["9D"])
    assert (game.state.pile, game.fouls) == (("4C",), [])


def test_an_unread_card_may_be_a_face_card_so_the_next_is_not_one_too_many(game):
    turn_up(game, "JC", "~QD", "4S")
    assert game.fouls == []
    game.press("Yes")
    assert game.page()["now"]["title"] == "Ann owes 1 card"


def test_no_slap_is_wrong_while_a_card_under_it_is_in_doubt(game):
    game.do(Flip("7H"), Flip("2C"), Flip("3C"), Flip("9D"), Flip("2C"), Slap(0, 1))
    page = game.page()
    assert (page["now"]["title"], page["history"]["items"][0]["rows"]) == ("Cannot tell yet", [])
    game.press("The latest one is another card", card="9C")
    assert game.state.won_by == 1


def test_one_step_gives_away_a_pile_that_the_camera_lost_track_of(game):
    game.do(Flip("4C"), Flip("9D"))
    game.press("Somebody took the pile")
    assert (game.state.pile, game.state.stacks) == ((), (27, 25))


def test_a_hand_that_is_slow_to_lay_its_card_has_not_slapped(game):
    film = FaceFilm("standard")
    game.watch(film.wait(0.5), film.land("4C"))
    game.watch(islice(film.slap(seconds=3), 20))
    assert game.fouls == ["wrong-slap"]
    film.cut_to([*film.cards, film.tossed("9D")])
    game.watch(film.wait(1))
    assert (game.fouls, game.state.pile) == ([], ("4C", "9D"))


def test_a_slap_belongs_to_the_player_whose_arm_it_is(game):
    film = FaceFilm("standard")
    game.watch(film.wait(0.5))
    for name, bearing in ("4C", 90), ("9D", 270), ("9S", 90):
        game.watch(film.land(name, bearing=bearing), film.wait(1))
    game.watch(film.slap(bearing=270))
    assert game.story[-1] == "Bob won the slap"


def test_a_coaster_that_is_guessed_to_be_one_of_the_pile_does_not_stop_its_taking(game):
    game.see(("~QH", 30, 20))
    turn_up(game, "4C", "QH", "5D", "9S")
    game.see(take=["4C", "QH", "5D", "9S"])
    assert game.story[-1] == "Bob took 4 cards"


def test_a_card_that_was_misread_in_haste_gives_way_to_the_real_one(game):
    turn_up(game, "4C", "AD")
    five, ace = face("5D"), face("AD")
    look = Look(PICTURE, (five,), (five,), (ace,), 9, misread=(ace,))
    game.watcher.change(lambda session: session.table.saw(look))
    assert game.story[1:] == ["Bob turned up the 5 of diamonds"]
