from referee.core.shedding import SetTable
from referee.games.uno.state import Play
from scorekeeper.cards.commands import ChallengeFoul
from scorekeeper.session.game_session import Undo


def begun(players, *cards):
    players.start("uno", 3)
    for card in cards:
        players.see(card)


def pile(players):
    return players.page()["table"][0]


def test_the_camera_follows_colour_value_direction_and_turn(players):
    begun(players, "red-4", "red-7", "red-reverse", "wild", "blue-draw2")
    now = players.page()["now"]
    assert (now["title"], pile(players)["note"]) == ("Ann to play", "Blue draw two")
    assert now["lines"] == [
        "Bob draws 2, and misses a turn.",
        "Play goes to the right: Cy is next.",
    ]
    assert not players.fouls


def test_two_cards_that_land_together_are_a_pair(players):
    begun(players, "red-4")
    players.see("yellow-6", "yellow-2")
    assert (pile(players)["note"], players.state.hands) == ("Yellow 4", (5, 7, 7))
    assert "= 4" in players.page()["now"]["lines"][0]


def test_a_pair_laid_slowly_leaves_no_foul_behind(players):
    begun(players, "red-4", "yellow-6")
    assert "as a pair with a yellow 2" in players.moves[0]["rows"][0]["text"]
    players.see("yellow-2")
    assert [move["cards"]["cards"] for move in players.moves] == [
        ["yellow-6", "yellow-2"],
        ["red-4"],
    ]
    assert not players.fouls
    players.do(Undo())
    assert players.state.cards == ("red-4", "yellow-6")


def test_two_quick_turns_are_no_pair(players):
    begun(players, "red-4")
    players.see("red-9", "blue-9")
    assert (players.state.hands, players.state.foul) == ((6, 6, 7), None)


def test_a_wrong_pair_is_called_and_goes_back_with_no_tap(players):
    begun(players, "red-1", "red-4")
    fair = players.state
    players.see("blue-1", "blue-9")
    assert (players.state.foul.rule, pile(players)["faulty"]) == ("pair-value", [1, 2])
    players.see(take=["blue-9", "blue-1"])
    assert players.state == fair


def test_a_card_may_be_followed_by_its_twin_but_a_nudge_is_no_play(players):
    begun(players, "red-4", "red-7", "red-7")
    assert players.state.hands == (6, 6, 7)
    players.see("red-5")
    players.see(("red-5", 2, 0), take=["red-5"])
    assert players.state.hands == (6, 6, 6)


def test_a_twin_may_land_on_the_card_that_covered_its_like(players):
    begun(players, "red-7", "red-5")
    players.see("red-7", take=["red-7", "red-5"])  # as a neat pile looks from above
    assert players.state.cards == ("red-7", "red-5", "red-7")


def test_a_guess_is_no_foul(players):
    begun(players, "red-4", "~blue-9", "green-2")
    assert not players.fouls


def test_a_half_seen_card_counts_only_where_it_may_be_half_of_a_pair(players):
    begun(players, "red-4")
    players.see("~blue-1", "red-9")
    players.see("~blue-1", "green-3")
    assert [laid.cards for laid in players.state.pile[1:]] == [("red-9",), ("?", "green-3")]
    assert not players.fouls


def test_the_table_is_asked_before_the_camera_calls_anyone_out(players):
    begun(players, "red-4")
    players.do(SetTable("red-4", hands=(1, 4, 4)))
    players.see("red-5")
    assert players.page(1)["questions"][0]["title"] == "Is Ann out?"
    players.press("No", hands=[1, 4, 4])
    assert not players.page()["questions"]
    players.do(Undo())
    players.press("Yes, and wins", 0)
    assert players.session.standing.winners == (0,)


def test_a_missed_card_is_put_in_with_one_step(players):
    begun(players, "red-4", "blue-9")
    players.press("A card was missed under the top one", card="blue-4")
    assert (players.fouls, players.state.hands) == ([], (6, 6, 7))


def test_a_big_pile_that_shrinks_to_its_top_card_was_shuffled_back(players):
    players.start("uno", 10, packs=1)
    reds = [f"{colour}-{number}" for colour in ("red", "blue") for number in range(1, 10)] * 2
    players.do(*(Play((card,), excused=True) for card in reds[:-2]))
    for card in reds[-2:]:
        players.see(card)
    players.see(take=[reds[-2]])
    assert players.state.cards == ("blue-9",)


def test_a_foul_that_was_put_down_to_another_player_can_be_voted_down(players):
    begun(players, "red-4", "blue-9")
    players.press("That was not Ann's card", player=1)
    players.do(ChallengeFoul(players.last))
    players.vote(False)
    assert (players.state.foul, players.state.mover) == (None, 2)


def test_no_foul_is_called_for_playing_on_a_card_that_may_be_misread(players):
    begun(players, "red-0", "red-3", "red-5", "red-0", "blue-9")
    assert players.moves[0]["rows"] == []
    players.press("The latest one is another card", card="red-9")
    assert not players.fouls


def test_a_pair_that_was_tapped_in_is_not_played_again_whichever_card_is_on_top(players):
    begun(players, "red-4")
    players.do(Play(("yellow-6", "yellow-2")))
    players.see("yellow-2", "yellow-6")
    assert players.state.cards == ("red-4", "yellow-6", "yellow-2")


def test_one_tap_adds_the_hidden_half_of_a_pair_and_leaves_no_foul(players):
    begun(players, "red-4", "yellow-2")
    players.press("It was a pair, on a yellow 6")
    assert (pile(players)["note"], players.state.hands) == ("Yellow 4", (5, 7, 7))
    assert not any(move["rows"] for move in players.moves)
