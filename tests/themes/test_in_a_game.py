"""The real judge, at the table."""

from contextlib import closing

import pytest

from referee.games.lingo.actions import PlayAt
from referee.games.lingo.settings import Settings
from scorekeeper.errors import Refused
from scorekeeper.games.lingo.commands.ending import Finish
from scorekeeper.games.lingo.commands.theming import LetClaimsGo, MarkPlay
from scorekeeper.layouts.board.amending import Correct
from scorekeeper.layouts.board.counting import Stop
from scorekeeper.session.game_session import Undo
from scorekeeper.themes.download import MODEL
from tests.scorekeeper.conftest import Players
from tests.support import open_manager
from webui.services import open_services

THEMES = ("Vegetables", "Pets", "Music", "Sport")


@pytest.fixture
def players(home, model, monkeypatch, eventually):
    monkeypatch.setenv(MODEL.folder_variable, str(model))
    with open_services(home) as services:
        services.library.judge_keeper.load()
        eventually(lambda: services.library.judge_keeper.judge)
        services.manager.start(Settings(("Ann", "Bob"), THEMES, judge_scores=False))
        yield Players(services.manager)


@pytest.mark.parametrize(("theme", "word"), [("Hot things", "COLD"), ("Fruit", "CARROT")])
def test_a_near_miss_scores_nothing(players, theme, word):
    players.manager.start(Settings(("Ann", "Bob"), (theme, "Pets")))
    players.play(7, 7, "across", word)
    assert players.state.totals == (len(word), 0)


def test_a_sure_fit_scores_by_itself(players):
    players.manager.start(Settings(("Ann", "Bob"), THEMES))
    players.play(7, 7, "across", "CARROT")
    (play,) = players.state.turns[0].plays
    assert (play.claim, play.proposal.reason) == ("proposed", "a kind of vegetable")
    assert players.state.totals == (9, 0)


def test_a_proposal_scores_with_one_tap_and_stays_without_the_judge(players, home):
    turn = players.play(7, 7, "across", "CAR*OT")
    players.play(7, 12, "down", "TRUMPET")
    carrot, trumpet = (turn.plays[0] for turn in players.state.turns)
    assert (carrot.claim, carrot.proposal.reading, trumpet.claim) == ("open", "CARROT", "none")
    players.do(MarkPlay(turn, PlayAt((7, 7), "across"), fits=True))
    assert players.state.totals == (9, 6)
    players.manager.close()
    with closing(open_manager(home)) as manager:
        assert manager.snapshot.session.log.state == players.state


def test_a_corrected_word_is_judged_again_and_one_undo_takes_back_both(players):
    players.play(7, 7, "across", "PARROT")
    players.do(Correct((7, 7), "C"))
    assert players.state.turns[0].plays[0].claim == "open"
    players.do(Undo())
    assert players.state.turns[0].plays[0].claim == "none"


def test_an_open_claim_holds_up_no_turn_but_is_settled_before_the_winner(players):
    carrot = players.play(7, 7, "across", "CARROT")
    players.play(5, 12, "down", "KITTEN")
    players.do(Stop())
    with pytest.raises(Refused, match="open theme claims"):
        players.do(Finish())
    players.do(MarkPlay(carrot, PlayAt((7, 7), "across"), fits=True), LetClaimsGo(), Finish())
    assert players.state.totals == (9 - 7, 5 - 7)
