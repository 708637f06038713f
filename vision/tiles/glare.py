"""Finding the squares that a lamp's reflection has washed out."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.tiles.glances import colours, glances
from vision.tiles.grid import Grid
from vision.tiles.inputs import Content, straighten
from vision.tiles.survey import Survey

_PIXELS = 12  # a square: enough for a letter's stroke to darken one
# Grey levels.
_NO_INK, _BURNT_OUT = 175, 245
_HALO, _BRIGHTER = 45, 30
_PALER = 0.07  # in logs, for the dimmest of a colour's channels
_NEIGHBOURS = 5


def washed_out(picture: Picture, grid: Grid) -> Array:
    """Return a mask of the squares where glare would hide a letter.

    A white tile or square has no ink either, but only glare also pales the ink around it.
    """
    rows, cols = grid.shape
    grey = cv2.cvtColor(straighten(picture, grid, _PIXELS), cv2.COLOR_RGB2GRAY)
    squares = grey.reshape(rows, _PIXELS, cols, _PIXELS)
    darkest, level = squares.min(axis=(1, 3)), squares.mean(axis=(1, 3))
    has_halo = cv2.medianBlur(darkest, 3) > np.median(darkest) + _HALO
    stands_out = (level > np.percentile(level, 75) + _BRIGHTER) | (darkest > _BURNT_OUT)
    return np.asarray((darkest > _NO_INK) & has_halo & stands_out)


def glinting(picture: Picture, board: Survey, blanks: Array) -> Array:
    """Return a mask of those blanks that are paler than the tiles nearby, as a lamp's image is."""
    lettered, glints = np.argwhere(board.content[..., Content.LETTER] > 0.9), np.zeros_like(blanks)
    if blanks.any() and len(lettered) >= _NEIGHBOURS:
        paleness = colours(glances(picture, board.grid, board.tops)).min(axis=-1)
        for square in np.argwhere(blanks):
            near = lettered[np.argsort(np.square(lettered - square).sum(axis=1))[:_NEIGHBOURS]]
            glints[*square] = paleness[*square] > paleness[*near.T].max() + _PALER
    return glints
