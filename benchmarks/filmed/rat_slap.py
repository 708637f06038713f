"""A game of Egyptian Rat Slap, in which nobody slaps wrongly."""

from dataclasses import replace
from functools import cache

from benchmarks.filmed.script import NAMES, SMEAR, Moved, Script, Start, card_table
from referee.core.cards import PACKS
from referee.games.rat_slap.rules import Action, Flip, RatSlap, Settings, Slap, Take
from scorekeeper.decks.deck import Deck
from scorekeeper.decks.teaching import teach_card
from vision.arrays import Picture
from vision.render.cards.designs import Trading
from vision.render.cards.table import CardTable, Laid
from vision.render.faces.film import TABLE, FaceFilm, Spot
from vision.render.rng import Rng
from vision.render.seating import Seating

_MOST_MOVES = 120


class _PictureFilm(FaceFilm):
    """A pack whose cards have pictures and no indices."""

    def card(self, name: str, at: Spot = (0, 0), degrees: float = 0) -> Laid:
        return Laid(_picture_of(name), *at, degrees)


def script(players: int, rng: Rng) -> Script:
    return _played(players, rng, FaceFilm("standard", card_table(rng)), Start("rat-slap", players))


def with_a_taught_pack(players: int, rng: Rng) -> Script:
    deck, film = _taught(), _PictureFilm("standard", card_table(rng))
    return _played(players, rng, film, Start("rat-slap", players, {"deck": deck.name}, deck))


@cache
def _picture_of(name: str) -> Picture:
    return Trading(3).face(list(PACKS["standard"]).index(name))


@cache
def _taught() -> Deck:
    deck, table = Deck("Odd", 1), CardTable(replace(TABLE, span=24, size=(640, 480)))
    for name in PACKS["standard"]:
        deck = teach_card(
            deck, table.photograph([Laid(_picture_of(name))]).picture, name, name
        ).deck
    return deck


def _played(players: int, rng: Rng, film: FaceFilm, start: Start) -> Script:
    rules, seating = RatSlap(), Seating(players, rng)
    state, film.smear = rules.start(Settings(NAMES[:players])), SMEAR
    deck = rng.sample(list(PACKS["standard"]), 52)
    stacks = [deck[seat::players] for seat in range(players)]
    yield start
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
