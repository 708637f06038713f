"""The real judge, at the table."""

from contextlib import closing

import pytest

from referee.lingo.actions import PlayAt
from referee.lingo.settings import Settings
from scorekeeper.errors import Refused
from scorekeeper.lingo.commands.amending import Correct
from scorekeeper.lingo.commands.ending import Finish, Stop
from scorekeeper.lingo.commands.theming import LetClaimsGo, MarkPlay
from scorekeeper.sitting import Undo
from scorekeeper.themes.download import FOLDER_VARIABLE
from tests.scorekeeper.conftest import Players
from tests.support import open_table
from webui.room import open_room

THEMES = ("Vegetables", "Pets", "Music", "Sport")


@pytest.fixture
def players(home, model, monkeypatch, eventually):
    monkeypatch.setenv(FOLDER_VARIABLE, str(model))
    with open_room(home) as room:
        room.shelf.judge_keeper.load()
        eventually(lambda: room.shelf.judge_keeper.judge)
        room.table.start(Settings(("Ann", "Bob"), THEMES))
        yield Players(room.table)


def test_a_confident_proposal_scores_at_once_and_stays_without_the_judge(players, home):
    players.play(7, 7, "across", "CAR*OT")
    players.play(7, 12, "down", "TRUMPET")
    carrot, trumpet = (turn.plays[0] for turn in players.state.turns)
    assert (carrot.claim, carrot.proposal.reading.upper(), trumpet.claim) == (
        "proposed",
        "CARROT",
        "none",
    )
    assert players.state.totals == (9, 6)
    players.table.close()
    with closing(open_table(home)) as table:
        assert table.snapshot.sitting.log.state == players.state


def test_a_corrected_word_is_judged_again_and_one_undo_takes_back_both(players):
    players.play(7, 7, "across", "PARROT")
    players.do(Correct((7, 7), "C"))
    assert players.state.totals == (9, 0)
    players.do(Undo())
    assert players.state.totals == (6, 0)


def test_an_open_claim_holds_up_no_turn_but_is_settled_before_the_winner(players):
    players.table.start(Settings(("Ann", "Bob"), THEMES, judge_scores=False))
    carrot = players.play(7, 7, "across", "CARROT")
    players.play(5, 12, "down", "KITTEN")
    players.do(Stop())
    with pytest.raises(Refused, match="open theme claims"):
        players.do(Finish())
    players.do(MarkPlay(carrot, PlayAt((7, 7), "across"), fits=True), LetClaimsGo(), Finish())
    assert players.state.totals == (9 - 7, 5 - 7)
