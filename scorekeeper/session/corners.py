"""The grid between four corners that the players have placed."""

from collections.abc import Sequence

import cv2
import numpy as np

from scorekeeper.errors import Refused
from vision.arrays import Picture, Shape
from vision.tiles.grid import Grid


def grid_between(corners: Sequence[tuple[float, float]], shape: Shape, picture: Picture) -> Grid:
    points = (np.array(corners) * picture.shape[1::-1]).astype(np.float32)
    area = cv2.contourArea(points, oriented=True)
    if not cv2.isContourConvex(points) or abs(area) < 25 * shape[0] * shape[1]:
        raise Refused("Put one dot on each corner of the board, with no sides crossing.")
    # Going round the other way would make the board a mirror image.
    return Grid.from_corners(points if area > 0 else points[::-1], shape)
