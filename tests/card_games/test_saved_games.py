from pathlib import Path

import pytest

from scorekeeper.decks.deck import Deck
from scorekeeper.errors import Refused
from scorekeeper.games.peace.commands import TurnCard
from scorekeeper.session.disputes import hearings
from scorekeeper.session.history import told
from tests.card_games.support import IDS, card, cloth
from vision.capture.video import Frame

FIXTURE = Path(__file__).parents[1] / "fixtures" / "loonacy-and-peace-format-2.sql"


def test_a_saved_game_of_loonacy_opens(saved):
    saved.manager.reopen(1)
    assert saved.story[2:] == [
        "Ann laid Owl and Cat on pile 1, matching Owl",
        "Bob laid Whale and Fox on pile 1",
        "On pile 1, the other card was first.",
        "A card went back from pile 1.",
        "Cat and Fox landed on pile 2, and was let stand.",
        "Owl and Seesaw landed on pile 2.",
        "The game was ended.",
    ]
    session = saved.session
    assert session.table.evidence(session.log.steps[3]).film.lead == 0.25
    assert [hearing.case.question for hearing in hearings(session)] == [
        "Was Owl and Seesaw a foul?"
    ]
    assert session.standing.winners == (3,)


def test_a_saved_game_of_peace_opens_and_goes_on(saved):
    assert saved.story == [
        "Ann and Bob tied with 3 people.",
        "Kite counts as 2 people.",
        "Bob took 10 cards with 2 people",
        "The stacks were counted.",
    ]
    assert len(list(hearings(saved.session))) == 2
    saved.do(TurnCard(0, card("Parade/Fox")))
    assert saved.state.stacks == (7, 13)


def test_a_game_keeps_its_pictures_whatever_becomes_of_the_deck(players):
    decks, starter = players.library.decks, players.library.decks.open("Starter")
    decks.save(Deck("Ours", 2, starter.pictures, next_id=31))
    players.start("peace", deck="Ours")
    players.do(TurnCard(0, card("Band/Owl")), TurnCard(1, card("Cat/Fox")))
    decks.rename("Ours", "Theirs")
    decks.edit("Theirs", lambda deck: deck.merged(IDS["Cat"], IDS["Owl"]))
    players.manager.change(
        players.manager.snapshot.revision, players.manager.snapshot.spec.refreshed
    )
    decks.delete("Theirs")
    players.restart()

    [move] = told(players.session)
    shown = {
        one.name: players.library.album.picture(one.digest)
        for one in move.line.exhibit.diagram.faces
    }
    assert shown == {n: starter.picture(IDS[n]).thumbnail for n in ("Band", "Owl", "Cat", "Fox")}
    with pytest.raises(Refused, match=r"deleted.*by tapping"):
        players.watcher.see_frame(Frame(cloth().photograph([]).picture, 0))
    players.do(TurnCard(0, card("Bee/Frog")), TurnCard(1, card("Kite/Fox")))
    assert players.state.stacks == (10, 10)
