"""A short game, filmed by the renderer. Nothing but its frames reaches the scorekeeper."""

from collections.abc import Iterator

from vision.capture.video import Frame
from vision.render.faces.film import FaceFilm

PLAYERS = "Owl", "Fox"
_OWL, _FOX = 90, 270  # where they sit


def frames() -> Iterator[Frame]:
    film = FaceFilm("standard")
    yield from film.wait(1.5)
    for card, player in ("4C", _OWL), ("QH", _FOX), ("9D", _OWL), ("2S", _OWL):
        yield from film.land(card, bearing=player)
        yield from film.wait(1)
    yield from film.sweep(bearing=_FOX)
    yield from film.wait(2)
    for card, player in ("5S", _FOX), ("8H", _OWL), ("3C", _FOX), ("8C", _OWL):
        yield from film.land(card, bearing=player)
    yield from film.slap(bearing=_OWL)
    yield from film.wait(4)
    yield from film.sweep(bearing=_OWL)
    yield from film.wait(2)
