import pytest

from referee.games.lingo.actions import PlayAt
from referee.games.lingo.settings import Settings
from scorekeeper.errors import Refused, Stale
from scorekeeper.games.lingo.commands.seating import Leave
from scorekeeper.games.lingo.commands.theming import MarkPlay, NewTheme
from scorekeeper.layouts.board import turns
from scorekeeper.layouts.board.amending import Correct, Give, Join, Remove, Split
from scorekeeper.layouts.board.counting import Recount
from scorekeeper.layouts.board.moving import Done, Pace, PassTurn, Resize, TypeWord


def test_a_typed_word_runs_through_older_tiles_in_any_case_and_spacing(players):
    players.play(7, 7, "across", "oar")
    players.play(7, 6, "across", " Bo ard ")
    players.play(7, 10, "down", "dn\u0303*")
    assert players.story == ["Ann OAR", "Bob BD", "Cy Ñ*"]


@pytest.mark.parametrize(
    ("word", "reason"),
    [
        ("DOG", "crosses a C"),
        ("CATERPILLAR", "off the board"),
        ("C4", "letters only"),
        (" ", "letters only"),
    ],
)
def test_a_word_that_cannot_be_typed_says_why(players, word, reason):
    players.play(7, 7, "across", "CAT")
    with pytest.raises(Refused, match=reason):
        players.do(TypeWord((7, 7), "across", word))
    assert players.session.table.open_tiles == ()


def test_giving_a_turn_away_inserts_the_passes_between_and_rescores_what_follows(players):
    players.play(7, 7, "across", "CAT")
    turn = players.play(7, 7, "down", "COW")
    players.play(7, 9, "down", "TOAD")
    players.do(Give(seat=0, turn=turn))
    assert players.story == ["Ann CAT", "Bob passes", "Cy passes", "Ann OW", "Bob OAD"]
    assert players.state.totals == (5, 3, 0)


def test_giving_a_turn_back_takes_those_passes_out_again(players):
    turn = players.play(7, 7, "across", "CAT")
    players.do(Give(seat=2, turn=turn), Give(seat=1, turn=turn))
    assert players.story == ["Ann passes", "Bob CAT"]


def test_the_open_turn_can_be_given_to_any_player(players):
    players.do(PassTurn(), Give(seat=0))
    assert players.story == ["Ann passes", "Bob passes", "Cy passes"]


def test_join_makes_one_turn_of_a_word_split_over_two(players):
    players.play(7, 7, "across", "TRO")
    second_half = players.play(7, 10, "across", "UBLE")
    players.play(7, 7, "down", "TO")
    players.do(Join(second_half))
    assert players.story == ["Ann TROUBLE", "Bob O"]
    assert turns.obvious_split(players.session.log, players.session.log.steps[0]) == {
        (7, col) for col in range(10, 14)
    }


def test_join_does_not_reach_over_a_real_pass(players):
    players.play(7, 7, "across", "CAT")
    players.do(PassTurn())
    with pytest.raises(Refused):
        players.do(Join(players.play(7, 10, "across", "S")))


def test_split_finds_two_turns_taken_as_one(players):
    players.do(TypeWord((7, 7), "across", "CAT"), TypeWord((8, 9), "down", "OY"), Done())
    players.do(
        Split(
            players.last, turns.obvious_split(players.session.log, players.session.table.last_lay)
        )
    )
    assert players.story == ["Ann CAT", "Bob OY"]
    assert [step.verdict.fouls for step in players.session.log.steps] == [(), ()]


def test_split_does_not_guess_within_one_word(players):
    players.play(7, 7, "across", "CATS")
    assert turns.obvious_split(players.session.log, players.session.table.last_lay) is None


def test_a_theme_mark_outlives_a_corrected_letter(players):
    turn = players.play(7, 7, "across", "CAT")
    players.play(7, 10, "across", "S")
    players.do(MarkPlay(turn, PlayAt((7, 7), "across"), fits=True), Correct((7, 7), "b"))
    assert [t.working for t in players.state.turns] == ["3 tiles + BAT 3 = 6", "1 tile = 1"]
    assert players.state.turns[1].plays[0].run.word == "BATS"
    players.do(MarkPlay(turn, PlayAt((7, 9), "across"), fits=False))
    assert players.state.totals == (3, 1, 0)


def test_corrections_add_and_erase_tiles_in_old_turns(players):
    first = players.play(7, 7, "across", "CA")
    players.play(7, 7, "down", "CO")
    players.play(7, 6, "across", "S")
    players.do(Correct((7, 9), "*", turn=first), Correct((8, 7), "."))
    assert players.story == ["Ann CA*", "Bob passes", "Cy S"]


def test_a_turn_made_illegal_by_a_removal_stands_flagged(players):
    first = players.play(7, 7, "across", "CAT")
    players.play(7, 9, "down", "TOY")
    players.do(Remove(first))
    assert players.story == ["Ann passes", "Bob OY"]
    assert [foul.rule for foul in players.session.table.last_lay.verdict.fouls] == ["first-square"]


def test_the_board_can_be_resized_only_while_empty(players):
    players.do(Resize((8, 8)))
    players.play(0, 0, "across", "GO")
    with pytest.raises(Refused, match="no tiles"):
        players.do(Resize((9, 9)))
    assert players.state.board.shape == (8, 8)


def test_the_same_tap_sent_twice_counts_once(manager):
    revision = manager.snapshot.revision
    manager.change(revision, PassTurn().on)
    with pytest.raises(Stale):
        manager.change(revision, PassTurn().on)
    assert manager.snapshot.session.log.state.mover == 1


def test_a_turn_given_to_a_name_keeps_it_when_an_earlier_one_is_split_or_joined(players):
    players.do(TypeWord((7, 7), "across", "CAT"), TypeWord((8, 9), "down", "OY"), Done())
    both = players.last
    players.do(Give(seat=2))
    players.play(7, 7, "down", "CUP")
    players.do(Split(both, frozenset({(8, 9), (9, 9)})))
    assert players.story == ["Ann CAT", "Bob OY", "Cy UP"]

    players.do(Give(seat=1), Join(players.session.log.steps[1].move.id))
    assert players.state.mover == 1


def test_removing_an_earlier_word_leaves_later_turns_with_their_players(players):
    players.play(7, 7, "across", "CAT")
    middle = players.play(7, 9, "down", "TOY")
    players.play(7, 7, "down", "CUP")
    players.do(Remove(middle))
    assert players.story == ["Ann CAT", "Bob passes", "Cy UP"]


def test_nobody_passes_over_tiles_that_are_not_yet_scored(players):
    players.do(TypeWord((7, 7), "across", "CAT"))
    with pytest.raises(Refused, match="tap Done"):
        players.do(PassTurn())


def test_removing_the_latest_word_gives_the_turn_back_even_after_a_theme_swap(players):
    players.do(NewTheme(0))
    turn = players.play(7, 7, "across", "CAT")
    players.do(NewTheme(1), Remove(turn))
    assert (players.story, players.state.mover) == ([], 0)


def test_a_slip_in_counting_the_bag_leaves_the_racks_alone(players):
    players.manager.start(Settings(("Ann", "Bob"), tiles=14))
    players.play(7, 7, "across", "CATS")
    players.do(Recount(1 - players.state.stock.bag), Recount(-1))
    assert players.state.stock.racks == (3, 7)


def test_a_rematch_keeps_the_board_and_who_waits_for_done(players):
    players.do(Resize((10, 10)), Pace(6, frozenset({2})), Leave(0))
    players.manager.start(players.manager.snapshot.spec.rematch(players.session))
    assert (players.state.players, players.state.board.shape) == (("Bob", "Cy"), (10, 10))
    assert players.session.notes.waits_for_done == {1}
