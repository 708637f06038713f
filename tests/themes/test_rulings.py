"""The table's votes on theme claims, in later games. No judge is there."""

from contextlib import contextmanager

import pytest

from referee.games.lingo.settings import Settings
from scorekeeper.games.lingo.commands.challenging import ChallengeClaim, ChallengeWord
from scorekeeper.games.lingo.commands.theming import MarkPlay
from scorekeeper.session.game_session import Undo
from tests.scorekeeper.conftest import Players
from tests.scorekeeper.test_disputes import FIRST_PLAY, vote
from webui.services import open_services


@contextmanager
def tomato(home, theme="Fruit"):
    """A new run of the program, in which Ann has played TOMATO."""
    with open_services(home) as services:
        services.manager.start(Settings(("Ann", "Bob"), (theme, "Pets", "Music")))
        players = Players(services.manager)
        yield players, players.play(7, 7, "across", "TOMATO")


def put_to_the_vote(players, turn, yes, challenge=ChallengeClaim):
    players.do(MarkPlay(turn, FIRST_PLAY, fits=True), challenge(turn, FIRST_PLAY))
    vote(players, Bob=yes)


def next_time(home, theme="Fruit"):
    with tomato(home, theme) as (players, _):
        proposal = players.state.turns[0].plays[0].proposal
        return players.state.totals[0], proposal and proposal.reason


@pytest.mark.parametrize(
    ("yes", "later"),
    [(True, (9, "the table upheld it before")), (False, (6, "the table voted it down before"))],
)
def test_a_vote_holds_for_that_theme_and_play_after_a_restart(home, yes, later):
    with tomato(home) as (players, turn):
        put_to_the_vote(players, turn, yes)
    assert next_time(home) == next_time(home, "FRUIT") == later
    assert next_time(home, "Salads") == (6, None)


def test_the_latest_vote_holds_and_undo_brings_back_the_one_before(home):
    with tomato(home) as (players, turn):
        put_to_the_vote(players, turn, yes=False)
    with tomato(home) as (players, turn):
        put_to_the_vote(players, turn, yes=True)
        players.do(Undo())
    assert next_time(home)[0] == 6
    with tomato(home) as (players, turn):
        put_to_the_vote(players, turn, yes=True)
    assert next_time(home)[0] == 9


def test_a_vote_on_the_word_says_nothing_of_its_theme(home):
    with tomato(home) as (players, turn):
        put_to_the_vote(players, turn, yes=True, challenge=ChallengeWord)
    assert next_time(home) == (6, None)
