"""Which of the tiles in view belong to the crossword, and which only lie near it."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array, Picture, Square
from vision.tiles.chains import SIDES
from vision.tiles.crosswords import beside, clarity, cleared, joined, mask_of
from vision.tiles.inputs import BLANK, EMPTY, crop_tiles
from vision.tiles.models import TileNet
from vision.tiles.reading import Reading

_ANGLES = np.radians(np.arange(0, 360, 30))
# How far a tile may lie from where another puts it, in squares.
_SNUG, _LONE_TOLERANCE, _RUN_TOLERANCE = 0.15, 0.3, 0.5
_ASKEW = 0.35  # how much more clearly a letter reads at an angle, if it was dropped there


def without_loose_tiles(
    picture: Picture, reading: Reading, played: Collection[Square], net: TileNet
) -> Reading:
    """Return the reading cut down to the crossword and a margin of one square."""
    old = mask_of(played, reading.origin, reading.survey)
    tiles = reading.occupied > 0.5
    touching = _squares(joined(tiles, old) & tiles)
    for square in _squares(joined(tiles, old) & ~old):
        neighbours = (other for other in touching if math.dist(other, square) == 1)
        if not any(_miss(reading, other, square) < _SNUG for other in neighbours):
            facings = _clarity_all_round(picture, reading, square, net)
            tiles[square] = facings.max() - facings[::3].max() < _ASKEW
    group = joined(tiles, old)
    for last, run in _beyond_holes(tiles & ~group, group, group & ~old):
        lettered = [square for square in run if reading.tile_at(square)[0] != BLANK]
        upright = (_is_upright(_clarity_all_round(picture, reading, s, net)) for s in lettered)
        # One loose tile may well fall near the line by chance, so it has to lie the truer.
        tolerance = _RUN_TOLERANCE if len(run) > 1 else _LONE_TOLERANCE
        if lettered and _miss(reading, last, run[0]) < tolerance and all(upright):
            group[tuple(np.transpose(run))] = True

    # A doubtful square next to the crossword stays doubtful, and a hand there stays a hand.
    doubtful = (reading.occupied <= 0.5) & beside(group)
    near = cv2.dilate(group.astype(np.uint8), np.ones((3, 3)))
    loose = ~(group | doubtful)
    odds = np.where(loose[..., None], np.array(list(reading.alphabet)) == EMPTY, reading.odds)
    found = cleared(reading.survey, loose & ~(reading.survey.hidden & (near > 0)))
    left, top, cols, rows = cv2.boundingRect(near if near.any() else 1 - near)
    return replace(reading, survey=found, odds=odds).window(top, left, (rows, cols))


def _beyond_holes(spare: Array, group: Array, new: Array) -> Iterator[tuple[Square, list[Square]]]:
    """Straight runs that an unseen flipped tile would join to the turn, and the tile before it."""
    ours, theirs, fresh = (set(_squares(mask)) for mask in (group, spare, new))
    for row, col in sorted(ours):
        for down, across in SIDES:
            in_line = all(r == row if across else c == col for r, c in fresh)
            run, step = list[Square](), 2
            while (square := (row + step * down, col + step * across)) in theirs:
                run.append(square)
                step += 1
            around = {(r + dr, c + dc) for r, c in run for dr in (-1, 0, 1) for dc in (-1, 0, 1)}
            is_hole = (row + down, col + across) not in ours | theirs
            if run and in_line and is_hole and around & theirs == set(run):
                yield (row, col), run


def _miss(reading: Reading, known: Square, square: Square) -> float:
    tops = reading.survey.tops
    steps = (tops[square] - tops[known]) @ np.linalg.inv(reading.grid.axes[known])
    return float(np.linalg.norm(steps[::-1] - np.subtract(square, known)))


def _is_upright(facings: Array) -> bool:
    """Return whether a letter reads best as it stands, or as well only upside down."""
    return bool(facings[0] > max(0.3, np.delete(facings, len(facings) // 2).max() - 0.05))


def _clarity_all_round(picture: Picture, reading: Reading, square: Square, net: TileNet) -> Array:
    cos, sin = np.cos(_ANGLES), np.sin(_ANGLES)
    axes = np.array([[cos, sin], [-sin, cos]]).transpose(2, 0, 1) @ reading.grid.axes[square]
    centres = np.tile(reading.survey.tops[square], (len(axes), 1))
    return clarity(net, crop_tiles(picture, centres, axes))


def _squares(mask: Array) -> list[Square]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]
