"""Noticing a grid that is not all of the board: cut off, or with an edge hidden by a rim."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.tiles.glances import square_colours
from vision.tiles.inputs import Content
from vision.tiles.survey import Survey

_SHIFTS = (-2, -1, 1, 2)  # of the axis, in half squares
_FEWEST_PAIRS = 15
_SYMMETRICAL, _CLEAR_LEAD = 0.6, 0.35  # correlations


def leaves_picture(picture: Picture, board: Survey) -> bool:
    """Return whether the board may go on beyond the picture."""
    grid = board.grid
    edge_in_view = grid.padded(1).within(picture)
    sides = edge_in_view[0], edge_in_view[-1], edge_in_view[:, 0], edge_in_view[:, -1]
    may_go_on = grid.shape[0] != grid.shape[1] and any(side.mean() < 0.5 for side in sides)
    return may_go_on or not board.in_view.all()


def is_off_centre(picture: Picture, board: Survey) -> bool:
    """Return whether the bonus squares mirror each other about another line than the middle."""
    bare = board.content[..., Content.EMPTY] > 0.5
    if not bare.any() or leaves_picture(picture, board):
        return False
    colour = square_colours(picture, board.grid).astype(np.float32)
    colour[~bare] = np.median(colour[bare], axis=0)
    marks = (colour - cv2.medianBlur(colour, 5)) * bare[..., None]
    for lines, usable in ((marks, bare), (marks.swapaxes(0, 1), bare.T)):
        best = max(_symmetry(lines, usable, shift) for shift in _SHIFTS)
        if best > max(_SYMMETRICAL, _symmetry(lines, usable, 0) + _CLEAR_LEAD):
            return True
    return False


def _symmetry(lines: Array, usable: Array, shift: int) -> float:
    part = np.s_[shift:] if shift >= 0 else np.s_[:shift]
    lines, usable, half = lines[part], usable[part], (len(lines) - abs(shift)) // 2
    paired = (usable & usable[::-1])[:half]
    near, far = lines[:half][paired], lines[::-1][:half][paired]
    if len(near) < _FEWEST_PAIRS:
        return 0
    return float(2 * np.vdot(near, far) / (np.vdot(near, near) + np.vdot(far, far) + 0.05))
