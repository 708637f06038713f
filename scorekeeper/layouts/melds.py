"""Telling melds apart by where they lie."""

from collections.abc import Iterable, Sequence
from itertools import combinations

import numpy as np

from referee.core.melds import SHORTEST
from scorekeeper.cards.close_up import card_length
from scorekeeper.cards.outlines import gap_between
from vision.cards.seen import Face

# In card lengths between edges.
_TOUCHING = 0.12
_NEAR = 0.45  # close enough for cards that are too few to be a meld by themselves


def clusters(faces: Iterable[Face]) -> list[list[Face]]:
    """Return the cards that lie together, each lot in the order that it lies."""
    lots = [[face] for face in faces]
    pairs = combinations([lot[0] for lot in lots], 2)
    gaps = sorted(((gap(*pair), pair) for pair in pairs), key=lambda found: found[0])
    for width, pair in gaps:
        if width > _NEAR:
            break
        one, other = (next(lot for lot in lots if face in lot) for face in pair)
        if one is not other and (width <= _TOUCHING or min(len(one), len(other)) < SHORTEST):
            lots.remove(other)
            one += other
    return [_in_line(lot) for lot in lots]


def gap(one: Face, other: Face) -> float:
    return gap_between(one.outline, other.outline) / card_length(one.outline)


def _in_line(faces: Sequence[Face]) -> list[Face]:
    """Return the faces from the left, or in a column from the top."""
    axis = int(np.ptp([face.centre for face in faces], axis=0).argmax())
    return sorted(faces, key=lambda face: float(face.centre[axis]))


def in_order(faces: Sequence[Face]) -> list[Face]:
    """Return the cards heap by heap from the left, and within a heap as given: lowest first."""
    heaps: list[list[Face]] = []
    for one in faces:
        touched = [heap for heap in heaps if any(gap(one, other) <= 0 for other in heap)]
        heaps = [heap for heap in heaps if heap not in touched]
        heaps.append([one, *(other for heap in touched for other in heap)])
    lefts = {one: min(other.centre[0] for other in heap) for heap in heaps for one in heap}
    return sorted(faces, key=lefts.__getitem__)
