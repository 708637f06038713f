import pytest

from referee.games.lingo.actions import PlayAt
from referee.games.lingo.settings import Settings
from scorekeeper.errors import Refused
from scorekeeper.games.lingo.commands.challenging import (
    ChallengeClaim,
    ChallengeWord,
)
from scorekeeper.games.lingo.commands.ending import Finish
from scorekeeper.games.lingo.commands.theming import MarkPlay, ReadAs
from scorekeeper.layouts.board.amending import Correct
from scorekeeper.layouts.board.challenging import ChallengeFoul, ChallengeReading
from scorekeeper.layouts.board.counting import NoPlayLeft, Recount, Stop
from scorekeeper.layouts.board.moving import Lifted, PassTurn, TypeWord
from scorekeeper.session.disputes import CloseVote, Vote, Withdraw, hearings
from scorekeeper.session.game_session import Undo

FIRST_PLAY = PlayAt((7, 7), "across")
YES, NO = True, False


def hearing(players):
    return next(iter(hearings(players.session)), None)


def vote(players, **votes):
    key = hearing(players).dispute.challenge.key
    players.do(*(Vote(key, players.state.players.index(name), yes) for name, yes in votes.items()))


@pytest.fixture
def cat(players):
    return players.play(7, 7, "across", "CAT")


def test_one_yes_from_anyone_but_the_mover_keeps_a_word(players, cat):
    players.do(ChallengeWord(cat, FIRST_PLAY, by=1))
    with pytest.raises(Refused):
        vote(players, Ann=YES)
    vote(players, Bob=NO)
    assert hearing(players)
    vote(players, Cy=YES)
    (ruling,) = players.session.log.rulings
    assert (ruling.stands, ruling.yes, ruling.no, ruling.by) == (True, (2,), (1,), 1)
    assert (players.state.totals, hearing(players)) == ((3, 0, 0), None)


def test_a_lost_word_goes_back_and_its_player_goes_again_until_undone(players, cat):
    players.do(PassTurn())
    before = players.state
    players.do(ChallengeWord(cat, FIRST_PLAY))
    vote(players, Bob=NO, Cy=NO)
    state = players.state
    assert (state.totals, state.mover, state.stock.bag) == ((0, 0, 0), 0, 79)
    assert set("".join(state.board.rows)) == {"."}
    assert [tile.letter for tile in players.session.notes.to_lift] == list("CAT")
    players.do(Undo())
    assert (players.state, players.session.notes.to_lift) == (before, ())


def test_a_house_rule_makes_a_lost_challenge_cost_the_turn(players):
    players.manager.start(Settings(("Ann", "Bob"), challenge_costs_turn=True))
    players.do(ChallengeWord(players.play(7, 7, "across", "CAT"), FIRST_PLAY))
    vote(players, Bob=NO)
    players.do(Lifted())
    assert (players.state.mover, players.state.totals) == (1, (0, 0))
    assert players.session.notes.to_lift == ()


@pytest.mark.parametrize(("kind", "total"), [(ChallengeWord, 0), (ChallengeClaim, 3)])
def test_after_the_next_play_a_lost_challenge_changes_points_alone(players, cat, kind, total):
    players.do(MarkPlay(cat, FIRST_PLAY, fits=True))
    players.play(7, 10, "across", "S")
    players.do(kind(cat, FIRST_PLAY))
    vote(players, Bob=NO, Cy=NO)
    assert (players.state.totals, players.state.mover) == ((total, 1, 0), 2)
    assert players.state.board.rows[7][7:11] == "CATS"
    assert players.session.notes.to_lift == ()


def test_a_reading_goes_by_majority_and_later_turns_are_read_again(players, cat):
    players.play(7, 10, "across", "S")
    players.do(ChallengeReading(cat, (7, 7), "b"))
    vote(players, Ann=YES, Bob=NO, Cy=NO)
    assert [turn.plays[0].run.word for turn in players.state.turns] == ["BAT", "BATS"]


def test_on_a_tie_the_ruling_stands(players, cat):
    players.do(ChallengeReading(cat, (7, 7), "b"))
    vote(players, Ann=YES, Bob=NO)
    players.do(CloseVote(hearing(players).dispute.challenge.key))
    assert players.story == ["Ann CAT"]
    assert players.session.log.rulings[0].stands


@pytest.mark.parametrize(("was_foul", "total"), [(YES, 0), (NO, 3)])
def test_a_flagged_foul_is_upheld_or_let_go(players, was_foul, total):
    turn = players.play(3, 3, "across", "CAT")
    players.do(ChallengeFoul(turn, "first-square"))
    vote(players, Bob=was_foul, Cy=was_foul)
    assert players.state.totals[0] == total
    assert was_foul or players.session.table.last_lay.verdict.fouls == ()


def test_a_final_wildcard_read_as_s_is_put_to_the_table_and_cannot_be_withdrawn(players):
    turn = players.play(7, 7, "across", "CAT*")
    players.do(ReadAs(turn, FIRST_PLAY, "cato"))
    assert hearing(players) is None
    players.do(ReadAs(turn, FIRST_PLAY, "cats"))
    with pytest.raises(Refused):
        players.do(Withdraw(hearing(players).dispute.challenge.key))
    vote(players, Bob=NO, Cy=NO)
    assert players.state.totals[0] == 0
    players.do(Undo(), ReadAs(turn, FIRST_PLAY, "cats"))
    assert "plural" in hearing(players).case.question


def test_a_reading_has_to_fit_the_tiles(players, cat):
    with pytest.raises(Refused, match="has to spell CAT"):
        players.do(ReadAs(cat, FIRST_PLAY, "dog"))


def test_two_phones_raising_one_challenge_make_one_dispute(players, cat):
    players.do(ChallengeWord(cat, FIRST_PLAY, by=1), ChallengeWord(cat, FIRST_PLAY, by=2))
    assert len(players.session.disputes) == 1


def test_dropping_the_claim_ends_its_dispute_at_no_cost(players, cat):
    players.do(MarkPlay(cat, FIRST_PLAY, fits=True), ChallengeClaim(cat, FIRST_PLAY))
    players.do(MarkPlay(cat, FIRST_PLAY, fits=False))
    assert (hearing(players), players.state.totals[0]) == (None, 3)
    with pytest.raises(Refused, match="fallen"):
        players.do(MarkPlay(cat, FIRST_PLAY, fits=True))


def test_no_winner_is_named_with_a_dispute_open(players, cat):
    players.do(Stop(), ChallengeWord(cat, FIRST_PLAY))
    with pytest.raises(Refused):
        players.do(Finish())
    vote(players, Bob=YES)
    players.do(Finish())
    assert players.session.standing.winners == (0,)


def test_a_phone_asks_the_table_whether_a_play_is_left(players, cat):
    players.do(NoPlayLeft(1, by=1))
    vote(players, Bob=NO, Cy=NO)
    assert players.state.ending == "agreed"


def test_the_table_is_not_asked_to_end_in_the_middle_of_a_turn(players, cat):
    players.do(TypeWord((7, 10), "across", "S"))
    with pytest.raises(Refused, match="tap Done"):
        players.do(NoPlayLeft(1, by=0))


def test_a_lost_last_word_goes_back_to_its_rack_however_that_was_counted(players):
    players.manager.start(Settings(("Ann", "Bob"), tiles=14))
    out = players.play(7, 7, "across", "TROUBLE")
    players.do(Recount(1, seat=0), Recount(-1, seat=1), Recount(-1, seat=0))
    players.do(ChallengeWord(out, FIRST_PLAY))
    vote(players, Bob=NO)
    assert (players.state.ending, players.state.stock.racks) == (None, (7, 6))
    with pytest.raises(Refused, match="went back"):
        players.do(Correct((7, 14), "S", out))


def test_a_vote_cannot_be_counted_before_anyone_has_voted(players, cat):
    players.do(ChallengeWord(cat, FIRST_PLAY))
    with pytest.raises(Refused, match="Nobody has voted"):
        players.do(CloseVote(hearing(players).dispute.challenge.key))
