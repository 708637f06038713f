"""A listener to any game can keep the history, and hears nothing that a television is not shown."""

from itertools import islice
from random import Random

import msgspec
import pytest

import tableside
from scorekeeper.session.events import Reporter
from scorekeeper.session.game_session import Undo
from scorekeeper.session.history import told
from scorekeeper.session.scene import Viewer
from tests.every_game.test_random_play import GAMES, make, started
from webui.present.state import present_game


@pytest.mark.parametrize("name", GAMES)
def test_the_events_add_up_to_the_history(players, name):
    rng, reporter, heard = Random(0), Reporter(), []
    bot = started(players, name, rng)
    heard += reporter.news(players.manager.snapshot)
    for seat, deed in islice(bot.play(rng, players), 40):
        make(players, seat, deed)
        heard += (news := reporter.news(players.manager.snapshot))
        shown = present_game(players.manager.snapshot, Viewer(False, None), whole=True)
        page = msgspec.json.encode(shown).decode()
        for event in (event for event in news if event["kind"] == "foul"):
            assert msgspec.json.encode(event["text"]).decode()[1:-1] in page
        if players.session.is_over:
            break
    make(players, None, Undo())
    heard += reporter.news(players.manager.snapshot)

    moves = {}
    for event in (msgspec.convert(one | {"time": 0}, tableside.Event) for one in heard):
        if event.kind in ("move", "amended"):
            moves[event.move] = event.text
        elif event.kind == "taken-back":
            del moves[event.move]
    assert moves == {one.move: one.line.text for one in told(players.session) if one.move > 0}
    assert reporter.news(players.manager.snapshot) == []
