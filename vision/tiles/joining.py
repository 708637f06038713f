"""Which of the tiles in view belong to the crossword, and which only lie near it."""

from collections.abc import Collection, Iterator
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array, Picture, Square
from vision.tiles.chains import SIDES
from vision.tiles.crosswords import beside, clarity, cleared, joined, mask_of
from vision.tiles.inputs import EMPTY, SYMBOLS, crop_tiles
from vision.tiles.models import Net
from vision.tiles.reading import Reading

_ANGLES = np.radians(np.arange(0, 360, 30))
_RUN_TOLERANCE, _LONE_TOLERANCE = 0.4, 0.2  # in squares
_ASKEW = 0.35  # how much more clearly a letter reads at an angle, if it was dropped there


def without_loose_tiles(
    picture: Picture, reading: Reading, played: Collection[Square], net: Net
) -> Reading:
    """Cut down to the crossword and a margin of one square."""
    old = mask_of(played, reading.origin, reading.survey)
    tiles = reading.occupied > 0.5
    for square in _squares(joined(tiles, old) & ~old):
        facings = _clarity_all_round(picture, reading, square, net)
        tiles[square] = facings.max() - facings[::3].max() < _ASKEW
    group = joined(tiles, old)
    for last, run in _beyond_holes(tiles & ~group, group, group & ~old):
        upright = (_is_upright(_clarity_all_round(picture, reading, s, net)) for s in run)
        if _lines_up(reading, last, run) and all(upright):
            group[tuple(np.transpose(run))] = True

    # A doubtful square next to the crossword stays doubtful, and a hand there stays a hand.
    doubtful = (reading.occupied <= 0.5) & beside(group)
    near = cv2.dilate(group.astype(np.uint8), np.ones((3, 3)))
    loose = ~(group | doubtful)
    odds = np.where(loose[..., None], np.array(list(SYMBOLS)) == EMPTY, reading.odds)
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


def _lines_up(reading: Reading, last: Square, run: list[Square]) -> bool:
    """One loose tile may well fall near the line by chance, so it has to lie the truer."""
    tops = reading.survey.tops
    steps = (tops[run[0]] - tops[last]) @ np.linalg.inv(reading.grid.axes[last])
    miss = np.linalg.norm(steps[::-1] - np.subtract(run[0], last))
    return bool(miss < (_RUN_TOLERANCE if len(run) > 1 else _LONE_TOLERANCE))


def _is_upright(facings: Array) -> bool:
    return bool(facings[0] > max(0.5, facings.max() - 0.02))


def _clarity_all_round(picture: Picture, reading: Reading, square: Square, net: Net) -> Array:
    cos, sin = np.cos(_ANGLES), np.sin(_ANGLES)
    axes = np.array([[cos, sin], [-sin, cos]]).transpose(2, 0, 1) @ reading.grid.axes[square]
    centres = np.tile(reading.survey.tops[square], (len(axes), 1))
    return clarity(net, crop_tiles(picture, centres, axes))


def _squares(mask: Array) -> list[Square]:
    return [(row, col) for row, col in np.argwhere(mask).tolist()]
