"""What lies on each square of a grid, and where on that grid the board ends."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points, Shape
from vision.tiles.grid import Grid, Orientation
from vision.tiles.inputs import Content, straighten
from vision.tiles.models import TileNet

LARGEST_SIDE = 21
CONVINCING, CLEARLY_BETTER = 0.68, 0.1  # merits
_SIDES = range(5, LARGEST_SIDE + 1)
_OBLONG_COST = 0.45  # per square of a side: boards are square unless a whole row says otherwise


@dataclass(frozen=True, eq=False)
class Survey:
    grid: Grid
    content: Array  # rows x cols x Content: probabilities, all 0 for a square out of the picture
    tops: Points  # rows x cols: where the middle of a tile's face is, or would be

    @property
    def in_view(self) -> Array:
        return np.asarray(self.content.any(axis=-1))

    @property
    def tile(self) -> Array:
        """The probability of a tile."""
        return self.content[..., Content.LETTER] + self.content[..., Content.BLANK]

    @property
    def hidden(self) -> Array:
        return self.content[..., Content.HIDDEN] > 0.5

    @property
    def visible(self) -> Array:
        return np.asarray(self.in_view & ~self.hidden)

    def oriented(self, way: Orientation) -> "Survey":
        return Survey(self.grid.oriented(way), way.apply(self.content), way.apply(self.tops))

    def window(self, top: int, left: int, shape: Shape) -> "Survey":
        part = np.s_[top : top + shape[0], left : left + shape[1]]
        return Survey(self.grid.window(top, left, shape), self.content[part], self.tops[part])


def survey(picture: Picture, grid: Grid, net: TileNet) -> Survey:
    output = net(straighten(picture, grid)[None])[0].transpose(1, 2, 0)
    content = softmax(output[..., : len(Content)]) * grid.within(picture)[..., None]
    offsets = np.clip(output[..., None, len(Content) :], -0.7, 0.7)
    return Survey(grid, content, grid.centres + (offsets @ grid.axes)[..., 0, :])


@dataclass(frozen=True)
class Candidate:
    board: Survey
    merit: float  # 1 for a square of squares that plainly ends on all four sides


def board_within(wider: Survey, likely_shape: Shape | None = None) -> Candidate | None:
    """The rectangle that best parts the board's squares from the rest.

    The likely shape gives way only to a larger one with clearer edges: it was of a cut-off view.
    """
    expected = _best_rectangle(wider, [likely_shape, likely_shape[::-1]]) if likely_shape else None
    if expected and expected.merit > 1 - CLEARLY_BETTER:
        return expected
    free = _best_rectangle(wider, product(_SIDES[::-1], _SIDES[::-1]))
    if expected is None or free is None:
        return expected or free
    is_larger = np.greater_equal(free.board.grid.shape, expected.board.grid.shape).all()
    is_clearer = free.merit > max(CONVINCING, expected.merit + CLEARLY_BETTER)
    return free if is_larger and is_clearer else expected


def _best_rectangle(wider: Survey, shapes: Iterable[Shape]) -> Candidate | None:
    outside, bare = wider.content[..., Content.OUTSIDE], wider.content[..., Content.EMPTY]
    sums = cv2.integral((wider.tile + bare - outside - 0.01).astype(np.float64))
    best, most = None, 0.0
    for rows, cols in shapes:
        if rows * cols < most:
            continue
        strips = sums[rows:] - sums[:-rows]
        totals = strips[:, cols:] - strips[:, :-cols]
        if not totals.size:
            continue
        total = totals.max() - _OBLONG_COST * min(rows, cols) * (rows != cols)
        if total > max(most, 0.2 * rows * cols):
            top, left = np.unravel_index(totals.argmax(), totals.shape)
            best, most = (int(top), int(left), (rows, cols)), total
    if best is None:
        return None
    # Tiles packed together on a bare table make a grid too, but one with no empty squares.
    board = wider.window(*best)
    shares = board.content.mean(axis=(0, 1))
    if not shares[Content.OUTSIDE] < 0.15 < shares[Content.EMPTY]:
        return None
    oblong = board.grid.shape[0] != board.grid.shape[1]
    return Candidate(board, _edges(wider, *best) - float(shares[Content.OUTSIDE]) - 0.15 * oblong)


def _edges(wider: Survey, top: int, left: int, shape: Shape) -> float:
    """How clearly the squares stop around a rectangle. What cannot be seen counts for half."""
    ends = np.pad(np.where(wider.visible, wider.content[..., Content.OUTSIDE], 0.5), 1)
    ring = ends[top : top + shape[0] + 2, left : left + shape[1] + 2]
    return float(np.mean([ring[0].mean(), ring[-1].mean(), ring[:, 0].mean(), ring[:, -1].mean()]))


def softmax(logits: Array) -> Array:
    odds = np.exp(logits - logits.max(axis=-1, keepdims=True))
    shares: Array = odds / odds.sum(axis=-1, keepdims=True)
    return shares
