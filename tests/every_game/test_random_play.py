"""Every registered game, played at random to its end.

A game's bot has `settings(rng)`, and `play(rng, players)`, which yields who does what. It has
`astray(state)` too, the pieces unaccounted for, unless the game takes its own census. With secrets
it has `disguised(rng, state, viewer)`: the same game, but for all that the viewer may not know.
"""

from importlib import import_module
from itertools import islice
from pathlib import Path
from random import Random

import msgspec
import pytest

from referee.core.house_game import HouseGame
from scorekeeper.games import all_games, games_with_demos
from scorekeeper.library import Library
from scorekeeper.session import history
from scorekeeper.session.game_session import Command, Undo
from tests.house.support import NAMES

GAMES = [spec.game.name for spec in all_games(Library(Path("nowhere")))]
# The referee is never told what lies face down in Bluff or Skull, so it has nothing to leak there.
WITH_SECRETS = {"lingo", "mafia", "meow"}


def started(players, name, rng):
    bot = import_module(f"tests.every_game.bots.{name.replace('-', '_')}")
    choices, spec = bot.settings(rng), players.manager.specs[name]
    if isinstance(choices, dict):
        choices["players"] = NAMES[: choices["players"]]
        choices = spec.settings_for(msgspec.convert(choices, spec.choices))
    players.manager.start(choices)
    return bot


def make(players, seat, deed):
    if isinstance(players.session.log.game, HouseGame):
        players.tap(seat, deed)
    else:
        step = deed.on if isinstance(deed, Command) else lambda now: now.after("the move", deed)
        players.manager.change(players.manager.snapshot.revision, step)


def astray(bot, game, state):
    if hasattr(bot, "astray"):
        return bot.astray(state)
    census = game.census(state)
    return game.size(state.settings) - len(census.known) - census.counted


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("name", GAMES)
def test_cards_are_conserved_no_view_leaks_and_a_replay_agrees(players, name, seed):
    rng = Random(seed)
    bot = started(players, name, rng)
    game, opening = players.session.log.game, players.state
    viewers = [None, *range(len(players.session.standing.players))]
    for seat, deed in islice(bot.play(rng, players), 2000):
        make(players, seat, deed)
        state, viewer = players.state, rng.choice(viewers)
        assert astray(bot, game, state) == 0
        if game.standing(state).winners is not None:
            break
        if rng.random() < 0.2:
            assert players.page(viewer)
        if name in WITH_SECRETS:
            assert game.view(bot.disguised(rng, state, viewer), viewer) == game.view(state, viewer)
        else:
            assert game.view(state, viewer) == game.view(state, None)
    assert players.session.standing.winners is not None
    assert all(players.page(viewer) for viewer in viewers)

    live = players.state, players.story
    players.restart()
    assert (players.state, players.story) == live
    assert history.as_json(players.manager.saved(players.manager.snapshot.game_id))
    make(players, None, Undo())
    assert players.state not in (live[0], opening)


def test_the_command_offers_the_demo_of_each_game_that_has_one(players):
    specs = players.manager.specs
    assert games_with_demos() == sorted(name for name, spec in specs.items() if spec.demo)
