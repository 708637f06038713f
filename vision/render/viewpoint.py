"""A pinhole camera over the table. The table's x and y are in squares, and z points up."""

from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from vision.arrays import Array, Points


@dataclass(frozen=True)
class Pose:
    """Angles in degrees: `tilt` from overhead, `spin` around the board, `roll` of the picture."""

    tilt: float = 0
    spin: float = 0
    roll: float = 0
    distance: float = 1.6  # in board widths


@dataclass(frozen=True)
class Viewpoint:
    matrix: Array
    size: tuple[int, int]  # width, height

    @classmethod
    def framing(
        cls, outline: Points, pose: Pose, size: tuple[int, int], fill: float, stretch: float = 1
    ) -> Self:
        """Return a camera in whose picture `outline` takes up `fill` of the tighter dimension."""
        rotation = _about(2, pose.roll) @ _about(0, -pose.tilt) @ _about(2, pose.spin)
        rotation = rotation @ np.diag([1, stretch, -1])
        away = pose.distance * np.ptp(outline, axis=0).max()
        shift = np.array([0, 0, away]) - rotation @ (*outline.mean(axis=0), 0)
        unzoomed = cls(np.column_stack([rotation, shift]), size)
        seen = unzoomed.project(outline)
        zoom = fill * min(np.array(size) / np.ptp(seen, axis=0))
        x, y = np.array(size) / 2 - zoom * (seen.min(axis=0) + seen.max(axis=0)) / 2
        return cls(np.array([[zoom, 0, x], [0, zoom, y], [0, 0, 1]]) @ unzoomed.matrix, size)

    def project(self, points: Points, height: float | Array = 0) -> Points:
        """Return where points on the table, or `height` above it, fall in the picture."""
        lifted = np.asarray(points) @ self.matrix[:, :2].T + self.matrix[:, 3]
        lifted = lifted + np.asarray(height)[..., None] * self.matrix[:, 2]
        pixels: Points = lifted[..., :2] / lifted[..., 2:]
        return pixels

    def depth(self, point: Points) -> float:
        return float(self.matrix[2] @ (*point, 0, 1))

    def pitch(self, point: Points) -> float:
        """Return the pixels across a square at this point, in its longer direction."""
        here, *steps = self.project(point + np.array([(0, 0), (1, 0), (0, 1)]))
        return float(np.linalg.norm(steps - here, axis=1).max())

    @property
    def table_to_picture(self) -> Array:
        return self.matrix[:, [0, 1, 3]]


def _about(axis: int, degrees: float) -> Array:
    return np.asarray(cv2.Rodrigues(np.eye(3)[axis] * np.radians(degrees))[0])
