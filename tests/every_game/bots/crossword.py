from itertools import product

from referee.core.board import WILDCARD
from scorekeeper.games.crossword.commands import Finish, NameBlank, ShowRack
from scorekeeper.layouts.board.moving import Done, PassTurn, TypeWord


def settings(rng):
    return {"players": rng.randint(2, 4), "edition": rng.choice(["en", "es", "pl"])}


def play(rng, players):
    """Tiles that are still unseen, wherever there is room, so most turns are fouls."""
    places = rng.sample(list(product(range(15), range(0, 15, 5))), 45)
    while not (state := players.state).ending:
        if rng.random() < 0.1:
            yield None, PassTurn()
            continue
        (row, col), length = places.pop(), min(rng.randint(3, 5), state.stock.racks[state.mover])
        tiles = list(enumerate(rng.sample(list(state.unseen.elements()), length), col))
        for at, tile in tiles:
            yield None, TypeWord((row, at), "across", tile)
        yield None, Done()
        yield from ((None, NameBlank((row, at), "E")) for at, tile in tiles if tile == WILDCARD)
    unseen = list(state.unseen.elements())
    for seat, held in enumerate(state.stock.racks):
        yield None, ShowRack(seat, " ".join(unseen.pop() for _ in range(held)))
    yield None, Finish()


def astray(state):
    return state.unseen.total() - state.stock.bag - sum(state.stock.racks)
