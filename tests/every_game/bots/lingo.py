from dataclasses import replace
from itertools import product

from referee.games.lingo.settings import Settings
from scorekeeper.games.lingo.commands.ending import Finish
from scorekeeper.layouts.board.moving import Done, PassTurn, TypeWord
from tests.house.support import NAMES


def settings(rng):
    return Settings(NAMES[: rng.randint(2, 4)], tuple(f"theme {n}" for n in range(99)), tiles=50)


def play(rng, players):
    """Wherever there is room, so most turns are fouls."""
    places = rng.sample(list(product(range(15), range(0, 15, 3))), 75)
    while not (state := players.state).ending:
        if rng.random() < 0.1:
            yield None, PassTurn()
        else:
            length = min(rng.randint(1, 3), state.stock.racks[state.mover])
            yield None, TypeWord(places.pop(), "across", "".join(rng.choices("EAT", k=length)))
            yield None, Done()
    yield None, Finish()


def astray(state):
    laid = sum(len(turn.tiles) for turn in state.turns)
    return state.settings.tiles - state.stock.bag - sum(state.stock.racks) - laid


def disguised(rng, state, viewer):
    own = state.themes.held[state.mover if viewer is None else viewer]
    deck = tuple(one if n == own else str(rng.random()) for n, one in enumerate(state.themes.deck))
    themes, settings = replace(state.themes, deck=deck), replace(state.settings, themes=deck)
    return replace(state, themes=themes, settings=settings)
