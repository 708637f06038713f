"""Every house game, played at random to its end."""

from importlib import import_module
from itertools import islice
from random import Random

import pytest

from scorekeeper import history
from scorekeeper.house.games import KITS
from scorekeeper.sitting import Undo


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", [kit.game.name for kit in KITS])
def test_a_random_game(players, name, seed):
    dice, bot = Random(seed), import_module(f"tests.house.bots.{name.replace('-', '_')}")
    players.start(name, **bot.settings(dice))
    game, opening = players.sitting.game, players.state
    seats = [None, *range(len(players.sitting.standing.players))]
    for seat, deed in islice(bot.play(dice, players), 2000):
        players.tap(seat, deed)
        state, census = players.state, game.census(players.state)
        assert len(census.known) + census.counted == game.size(state.settings)
        if players.sitting.is_over:
            break
        viewer = dice.choice(seats)
        if dice.random() < 0.2:
            assert players.page(viewer)["now"]["title"]
        if hasattr(bot, "disguised"):
            assert game.view(bot.disguised(dice, state, viewer), viewer) == game.view(state, viewer)
    assert players.sitting.is_over
    assert all(players.page(seat) for seat in seats)
    live = players.state, players.story
    players.restart()
    assert (players.state, players.story) == live
    assert history.as_json(players.table.saved(players.table.snapshot.game_id))
    players.do(Undo())
    assert players.state not in (live[0], opening)
