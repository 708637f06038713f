"""Whole cards on which no index was spotted: too far off, too blurred, or of an unusual pack."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.indexed import inputs
from vision.cards.indexed.cards import Card
from vision.cards.indexed.corners import fitted
from vision.cards.inputs import area, holds, on_card, overlap
from vision.cards.seen import is_inside
from vision.net import Net

WARM, _MOST = 0.35, 60  # a spot's heat, and how many are looked at
_FAINT = 0.45  # of the brightness
_SAME_CARD = 0.7  # of overlap
_SIZE_RATIO = 1.9  # of areas, which leaves room for perspective
# Where an index is on a card, and its size, in shares: a usual one, a jumbo, and a casino's.
_LAYOUTS = ((0.12, 0.14, 0.18), (0.17, 0.19, 0.28), (0.4, 0.19, 0.44))


def outlines(picture: Picture, spots: Array, read: Sequence[Card], outliner: Net) -> list[Points]:
    """Return the outlines of the cards at these spots, other than those that have been read."""
    guesses = [inputs.outline_about(spot[:4]) for spot in spots[spots[:, 4] > WARM][:_MOST]]
    guesses = [guess for guess in guesses if not _is_ruled_out(guess, read)]
    found: list[Points] = []
    for outline, bare in fitted(picture, guesses, outliner):
        is_new = not any(holds(other, outline.mean(axis=0)) for other in found)
        if (
            bare > 0
            and is_new
            and not (_is_ruled_out(outline, read) or _is_faint(picture, outline))
        ):
            found.append(outline)
    return found


def index_spots(card: Points) -> Array:
    """Return a spot for each place on this card where an index might be."""
    spots = []
    for outline in (card, np.roll(card, 2, axis=0)):
        for x, y, size in _LAYOUTS:
            head, foot = on_card(outline, np.array([(x, y - size / 2), (x, y + size / 2)]))
            spots.append([*(head + foot) / 2, *(foot - head), 1])
    return np.reshape(spots, (-1, 5))


def _is_faint(picture: Picture, outline: Points) -> bool:
    """Return whether it shows neither ink nor edge, as a check of a cloth does."""
    darkest, palest = np.percentile(inputs.cut_card(picture, outline), (2, 98), axis=(0, 1))
    return bool((palest - darkest).max() < _FAINT * palest.max())


def _is_ruled_out(outline: Points, read: Sequence[Card]) -> bool:
    """Return whether it is one of these cards, has one lying on it, or is unlike them in size."""
    if not read:
        return False
    known = np.array([card.outline for card in read])
    nearest = known[np.linalg.norm((known - outline).mean(axis=1), axis=1).argmin()]
    return (
        is_inside(outline, np.vstack([card.centres for card in read]))
        or not 1 / _SIZE_RATIO < area(outline) / max(area(nearest), 1) < _SIZE_RATIO
        or any(overlap(outline, other) > _SAME_CARD for other in known)
    )
