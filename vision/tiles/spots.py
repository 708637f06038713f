"""The centres of squares and tiles, as points in a picture."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.capture.photos import shrunk
from vision.halving import halved
from vision.tiles.inputs import FINDER_MULTIPLE, FINDER_STRIDE
from vision.tiles.models import TileNet

_LEAST_HEAT = 0.3
_MOST_SPOTS = 1000
_FROM_THE_HALF = 0.36  # a zoom


@dataclass(frozen=True)
class Spots:
    squares: Points
    tiles: Points
    zoom: float


def find_spots(picture: Picture, zoom: float, finder: TileNet) -> Spots:
    """Looks at the picture scaled by about `zoom`, and answers in the picture's own pixels."""
    wanted = np.array(picture.shape[1::-1]) * zoom
    scaled = np.maximum(np.round(wanted / FINDER_MULTIPLE), 2).astype(int) * FINDER_MULTIPLE
    # The survey will want the half anyway.
    picture, halving = (halved(picture), 2) if zoom < _FROM_THE_HALF else (picture, 1)
    small = shrunk(picture, (int(scaled[0]), int(scaled[1])))
    heats = 1 / (1 + np.exp(-np.clip(finder(small[None])[0], -30, 30)))
    stride = FINDER_STRIDE * np.array(picture.shape[1::-1]) / scaled
    squares, tiles = (halving * ((_peaks(heat) + 0.5) * stride - 0.5) for heat in heats)
    return Spots(squares, tiles, zoom)


def _peaks(heat: Array) -> Points:
    """Local maxima, hottest first, each moved to the top of a Gaussian through its neighbours."""
    y, x = np.nonzero((heat >= cv2.dilate(heat, np.ones((3, 3)))) & (heat > _LEAST_HEAT))
    order = np.argsort(-heat[y, x])[:_MOST_SPOTS]
    y, x = y[order] + 1, x[order] + 1
    logs = np.log(np.pad(heat, 1, "edge") + 1e-4)

    def shift(before: Array, after: Array) -> Array:
        offset: Array = (after - before) / (2 * (2 * logs[y, x] - before - after) + 1e-6)
        return offset

    across, down = shift(logs[y, x - 1], logs[y, x + 1]), shift(logs[y - 1, x], logs[y + 1, x])
    return np.column_stack([x - 1 + across, y - 1 + down])
