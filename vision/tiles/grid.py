"""Where a board's squares lie in a picture."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

import cv2
import numpy as np

from vision.arrays import Array, Points, Shape, Square


@dataclass(frozen=True)
class Orientation:
    """One of the eight ways in which a camera can see a board."""

    turns: int = 0
    mirrored: bool = False

    def apply(self, array: Array, axes: tuple[int, int] = (0, 1)) -> Array:
        return np.rot90(np.flip(array, axes[1]) if self.mirrored else array, self.turns, axes)

    def then(self, other: "Orientation") -> "Orientation":
        """Return the one that applies this and then `other`."""
        turns = other.turns + (-self.turns if other.mirrored else self.turns)
        return Orientation(turns % 4, self.mirrored != other.mirrored)

    def square(self, square: Square, origin: Square, shape: Shape) -> Square:
        """Return where this moves a square of the rectangle whose top left is `origin`."""
        (row, col), (rows, cols) = (square[0] - origin[0], square[1] - origin[1]), shape
        if self.mirrored:
            col = cols - 1 - col
        for _ in range(self.turns):
            row, col, rows, cols = cols - 1 - col, row, cols, rows
        return origin[0] + row, origin[1] + col


ORIENTATIONS = tuple(Orientation(turns, flip) for flip in (False, True) for turns in range(4))


@dataclass(frozen=True, eq=False)
class Grid:
    """A mesh, not a homography, so that it can follow a fold or a wide-angle lens."""

    nodes: Points  # the squares' corners: (rows + 1) x (cols + 1)

    @classmethod
    def from_corners(cls, corners: Points, shape: Shape) -> Self:
        """Return the grid inside `corners`, which go round its edge, first row first."""
        rows, cols = shape
        outline = np.array([(0, 0), (cols, 0), (cols, rows), (0, rows)], np.float32)
        warp = cv2.getPerspectiveTransform(outline, np.asarray(corners, np.float32))
        return cls(cv2.perspectiveTransform(node_coordinates(shape), warp))

    @property
    def shape(self) -> Shape:
        return self.nodes.shape[0] - 1, self.nodes.shape[1] - 1

    @property
    def corners(self) -> Points:
        return np.asarray(self.nodes[[0, 0, -1, -1], [0, -1, -1, 0]])

    @property
    def quads(self) -> Points:
        """Each square's four corners, in the order of `from_corners`."""
        nodes = self.nodes
        return np.stack([nodes[:-1, :-1], nodes[:-1, 1:], nodes[1:, 1:], nodes[1:, :-1]], axis=2)

    @cached_property
    def centres(self) -> Points:
        centres: Points = self.quads.mean(axis=2)
        return centres

    @cached_property
    def axes(self) -> Points:
        """Each square's step to the next column, and its step to the next row, in pixels."""
        a, b, c, d = np.moveaxis(self.quads, 2, 0)
        return np.asarray(np.stack([b + c - a - d, c + d - a - b], axis=2) / 2)

    @cached_property
    def pitch(self) -> float:
        """The side of a typical square, in pixels."""
        return float(np.sqrt(np.median(np.abs(np.linalg.det(self.axes)))))

    def around(self, point: Points, squares: float) -> Points:
        """Return the corners of a box that reaches so many squares each way from a point."""
        corners = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])
        return np.asarray(point + squares * self.pitch * corners)

    @cached_property
    def spans(self) -> tuple[float, float]:
        """A typical square's longest and shortest span in pixels, whichever way it is turned."""
        spans = np.linalg.svd(self.axes[::2, ::2], compute_uv=False)
        longest, shortest = np.median(spans, axis=(0, 1)).tolist()
        return longest, shortest

    @property
    def tilt(self) -> float:
        """Of the camera, in degrees from overhead."""
        longest, shortest = self.spans
        return float(np.degrees(np.arccos(shortest / max(longest, 1e-9))))

    def oriented(self, orientation: Orientation) -> "Grid":
        return Grid(orientation.apply(self.nodes))

    def scaled(self, factor: float) -> "Grid":
        return Grid((self.nodes + 0.5) * factor - 0.5)

    def window(self, top: int, left: int, shape: Shape) -> "Grid":
        """A part of the grid, which may reach beyond its edges."""
        rows, cols = shape
        pad = max(0, -top, -left, top + rows - self.shape[0], left + cols - self.shape[1])
        nodes = self.nodes
        for _ in range(pad):
            nodes = _extended(_extended(nodes).swapaxes(0, 1)).swapaxes(0, 1)
        return Grid(nodes[top + pad : top + pad + rows + 1, left + pad : left + pad + cols + 1])

    def padded(self, squares: int) -> "Grid":
        rows, cols = self.shape
        return self.window(-squares, -squares, (rows + 2 * squares, cols + 2 * squares))

    def holds(self, point: Points) -> bool:
        return cv2.pointPolygonTest(self.corners.astype(np.float32), point.tolist(), False) > 0

    def within(self, picture: Array) -> Array:
        """Which squares have their centre in the picture."""
        centres = self.centres
        return np.asarray(((centres >= 0) & (centres < picture.shape[1::-1])).all(axis=-1))


def node_coordinates(shape: Shape) -> Points:
    """(column, row) for each node of a grid."""
    rows, cols = shape
    return np.dstack(np.meshgrid(np.arange(cols + 1), np.arange(rows + 1))).astype(np.float32)


def _extended(nodes: Points) -> Points:
    """One more line of nodes at each end, along a parabola, which is near enough to perspective."""
    if len(nodes) < 3:
        return np.pad(nodes, ((1, 1), (0, 0), (0, 0)), "reflect", reflect_type="odd")
    before, after = (3 * (end[0] - end[1]) + end[2] for end in (nodes, nodes[::-1]))
    return np.concatenate([[before], nodes, [after]])
