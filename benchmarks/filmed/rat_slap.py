"""A game of Egyptian Rat Slap, in which nobody slaps wrongly."""

from benchmarks.filmed.script import NAMES, SMEAR, Moved, Script, Start, card_table
from referee.core.cards import PACKS
from referee.games.rat_slap.rules import Action, Flip, RatSlap, Settings, Slap, Take
from vision.render.faces.film import FaceFilm
from vision.render.rng import Rng
from vision.render.seating import Seating

_MOST_MOVES = 120


def script(players: int, rng: Rng) -> Script:
    rules, seating, film = RatSlap(), Seating(players, rng), FaceFilm("standard", card_table(rng))
    state, film.smear = rules.start(Settings(NAMES[:players])), SMEAR
    deck = rng.sample(list(PACKS["standard"]), 52)
    stacks = [deck[seat::players] for seat in range(players)]
    yield Start(rules.name, players)
    yield from film.wait(2)
    for _ in range(_MOST_MOVES):
        action: Action
        if state.ruling.good and not state.slapped:
            film.player = seat = rng.randrange(players)
            action, frames = Slap(state.round, seat), film.slap(bearing=seating.bearing(seat))
        elif state.won_by is not None:
            film.player = seat = state.won_by
            stacks[seat] += state.pile
            action, frames = Take(), film.sweep(bearing=seating.bearing(seat))
        else:
            film.player = seat = state.mover
            action = Flip(stacks[seat].pop(0))
            frames = film.land(action.card, bearing=seating.bearing(seat))
        yield from frames
        yield from film.wait(rng.uniform(0.1, 1.2))
        yield Moved(action, seat)
        if (state := rules.apply(state, action).state).winners is not None:
            break
    yield from film.wait(1)
