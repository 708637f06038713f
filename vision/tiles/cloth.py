"""Telling a game board from a checked cloth, a tiled table or a chessboard."""

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.tiles.crosswords import joined
from vision.tiles.glances import square_colours
from vision.tiles.grid import Grid
from vision.tiles.inputs import Content
from vision.tiles.survey import Survey

_STANDS_OUT = 0.12  # a distance between logs of colours; uneven light leaves less
_FEWEST_BONUSES = 0.05  # a share of those squares: bare cloths have none, and real boards 0.25
_BAND = 2  # rows at each edge, in which bonus squares are looked for
_FEWEST_TILES = 3  # fewer fit any grid by chance
# How alike tiles sit in their squares, up to 1. On a board it is over 0.9, or 0.75 from 60°.
_TILTS, _IN_STEP = (45, 60), (0.8, 0.55)


def has_bonus_squares(picture: Picture, board: Survey) -> bool:
    """Return whether some bare squares near the edges stand out, each like the one opposite it.

    The middle is left out, since on a cloth a board may lie there.
    """
    colour = square_colours(picture, board.grid)
    bare = board.content[..., Content.EMPTY] > 0.5
    paired: list[float] = []
    for lines, usable in ((colour, bare), (colour.swapaxes(0, 1), bare.T)):
        near, far = (_without_checks(band[:_BAND]) for band in (lines, lines[::-1, ::-1]))
        paired.extend((near * far).sum(axis=-1)[(usable & usable[::-1, ::-1])[:_BAND]])
    return bool(np.greater(paired, _STANDS_OUT**2).sum() > _FEWEST_BONUSES * len(paired))


def _without_checks(lines: Array) -> Array:
    """Return each row's colours, less what repeats at every other square and the slope of light."""
    rest = lines.copy()
    for parity in (0, 1):
        rest[:, parity::2] -= np.median(rest[:, parity::2], axis=1, keepdims=True)
    return np.array([row - cv2.medianBlur(row[None], 5)[0] for row in rest])


def tiles_ignore(grid: Grid, tiles: Points) -> bool:
    """Return whether the tiles centred at these points lie across the grid's squares."""
    centres, axes = grid.centres.reshape(-1, 2), grid.axes.reshape(-1, 2, 2)
    nearest = np.linalg.norm(tiles[:, None] - centres, axis=-1).argmin(axis=1)
    offsets = ((tiles - centres[nearest])[:, None] @ np.linalg.inv(axes[nearest]))[:, 0]
    offsets = offsets[np.abs(offsets).max(axis=1) <= 0.5]  # The others are beside the grid.
    if len(offsets) < _FEWEST_TILES:
        return False
    in_step = np.abs(np.exp(2j * np.pi * offsets).mean(axis=0)).min()
    return bool(in_step < np.interp(grid.tilt, _TILTS, _IN_STEP))


def may_be_cloth(picture: Picture, board: Survey) -> bool:
    """Return whether the grid has neither a word nor bonus squares to show that it is a board."""
    has_word = joined(board.tile > 0.5, np.zeros(board.grid.shape, bool)).sum() > 1
    has_word &= (board.content[..., Content.LETTER] > 0.5).any()
    return not has_word and not has_bonus_squares(picture, board)
