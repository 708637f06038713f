"""What the three nets take and give. Training and play both cut their inputs here."""

import string
from enum import IntEnum

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.halving import halved
from vision.tiles.grid import Grid, node_coordinates

FINDER_STRIDE = 4
FINDER_MULTIPLE = 16  # the finder's input sides are multiples of this
SQUARE_PIXELS = 24
CROP_PIXELS = 40
CROP_SPAN = 1.15  # in squares, so that a tile laid askew is still whole

BLANK, EMPTY = "*", "."
SYMBOLS = string.ascii_uppercase + BLANK + EMPTY  # A retrained net may have other letters.
AT_BLANK, AT_EMPTY = -2, -1  # in any net's symbols


class Content(IntEnum):
    """What the squares net can say of a square."""

    OUTSIDE = 0
    EMPTY = 1
    LETTER = 2
    BLANK = 3
    HIDDEN = 4


def straighten(picture: Picture, grid: Grid, pixels: int = SQUARE_PIXELS) -> Picture:
    """The grid's squares as seen from above, each `pixels` wide."""
    rows, cols = grid.shape
    # Enlarging puts node i at the middle of block i, so half a block is trimmed all round.
    mesh = cv2.resize(grid.nodes.astype(np.float32), ((cols + 1) * pixels, (rows + 1) * pixels))
    half = pixels // 2
    return _sample(picture, mesh[half:-half, half:-half], grid.pitch / pixels)


def crop_tiles(picture: Picture, centres: Points, axes: Points, pixels: int = CROP_PIXELS) -> Array:
    """A small straight picture about each centre. `axes` are as `Grid.axes` gives them."""
    steps = ((np.arange(pixels) + 0.5) / pixels - 0.5) * CROP_SPAN
    offsets = np.dstack([*np.meshgrid(steps, steps), np.ones((pixels, pixels))]).reshape(-1, 3)
    mesh = offsets.astype(np.float32) @ np.hstack([axes, centres[:, None]], dtype=np.float32)
    pitch = float(np.sqrt(np.median(np.abs(np.linalg.det(axes)))))
    strips = _sample(picture, mesh, pitch * CROP_SPAN / pixels)
    return strips.reshape(-1, pixels, pixels, 3)


def resample(picture: Picture, warp: Array, size: tuple[int, int], step: float) -> Picture:
    """A picture of this size whose pixels come from where the homography `warp` sends them."""
    pixels = node_coordinates((size[1] - 1, size[0] - 1))
    return _sample(picture, cv2.perspectiveTransform(pixels, warp), step)


def _sample(picture: Picture, mesh: Points, step: float) -> Picture:
    """The picture at the mesh's points, which are `step` pixels apart."""
    while step > 2.2:  # Thin strokes would fall between the samples.
        picture, mesh, step = halved(picture), mesh / 2, step / 2
    x, y = cv2.split(np.ascontiguousarray(mesh))
    return cv2.remap(picture, x, y, cv2.INTER_LINEAR, borderValue=(110, 110, 110))
