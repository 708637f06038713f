"""Whole cards on which no index was spotted: too far off, too blurred, or of an unusual pack."""

from collections.abc import Sequence
from math import dist

import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.indexed import inputs
from vision.cards.indexed.corners import Card, centres, fitted, outline_of
from vision.cards.inputs import area, holds, on_card, overlap
from vision.cards.seen import is_inside
from vision.net import Net

WARM, _MOST = 0.35, 60  # a spot's heat, and how many are looked at
_SAME_CARD = 0.7  # of overlap
_SIZE_RATIO = 1.9  # of areas, which leaves room for perspective
# Where an index is on a card, and its size, in shares: a usual one, a jumbo, and a casino's.
_LAYOUTS = ((0.12, 0.14, 0.18), (0.17, 0.19, 0.28), (0.4, 0.19, 0.44))


def outlines(picture: Picture, spots: Array, read: Sequence[Card], outliner: Net) -> list[Points]:
    """Return the outlines of the cards at these spots, other than those that have been read."""
    known = [outline_of(card) for card in read]
    guesses = [inputs.outline_about(spot[:4]) for spot in spots[spots[:, 4] > WARM][:_MOST]]
    guesses = [guess for guess in guesses if not _is_ruled_out(guess, read, known)]
    found: list[Points] = []
    for outline, bare in fitted(picture, guesses, outliner):
        is_new = not any(holds(other, outline.mean(axis=0)) for other in found)
        if bare > 0 and is_new and not _is_ruled_out(outline, read, known):
            found.append(outline)
    return found


def index_spots(cards: Sequence[Points]) -> Array:
    """Return a spot for each place on these cards where an index might be."""
    spots = []
    for outline in (np.roll(card, turn, axis=0) for card in cards for turn in (0, 2)):
        for x, y, size in _LAYOUTS:
            head, foot = on_card(outline, np.array([(x, y - size / 2), (x, y + size / 2)]))
            spots.append([*(head + foot) / 2, *(foot - head), 1])
    return np.reshape(spots, (-1, 5))


def _is_ruled_out(outline: Points, read: Sequence[Card], known: Sequence[Points]) -> bool:
    """Return whether it is one of these cards, has one lying on it, or is unlike them in size."""
    middle = outline.mean(axis=0)
    nearest = min(known, key=lambda other: dist(other.mean(axis=0), middle), default=outline)
    return not 1 / _SIZE_RATIO < area(outline) / max(area(nearest), 1) < _SIZE_RATIO or any(
        overlap(outline, other) > _SAME_CARD or is_inside(outline, centres(card))
        for card, other in zip(read, known, strict=True)
    )
