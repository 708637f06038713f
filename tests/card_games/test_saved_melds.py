"""Saved games of Go Fish, Rummy and Solitaire, which between them hold every kind of move."""

from pathlib import Path

from scorekeeper.games.solitaire.commands import TakeTable
from tests.card_games.support import card

FIXTURE = Path(__file__).parents[1] / "fixtures" / "go-fish-rummy-solitaire-format-2.sql"


def test_go_fish_opens_with_its_vote_still_to_take(saved):
    saved.manager.reopen(1)
    assert saved.story[0] == "Bob laid a pair of Owl"
    saved.vote(False)
    assert (saved.session.standing.scores, saved.state.hands) == ((1, 1), (4, 8))


def test_rummy_opens_with_the_foul_that_was_allowed(saved):
    saved.manager.reopen(2)
    assert (saved.fouls, saved.state.faults) == (["bad-meld"], ((), (0, 1)))
    assert (saved.state.hands, saved.state.winners) == ((4, 11), (0,))
    assert saved.session.notes.top == card("Teapot/Baker")


def test_solitaire_opens_and_goes_on_from_what_the_camera_last_saw(saved):
    assert (saved.fouls, saved.state.waste[-1]) == (["short-series"], card("Band/Whale"))
    saved.do(TakeTable())
    assert [len(pile.series) for pile in saved.state.piles] == [2, 0, 2, 2, 1, 1, 1]
