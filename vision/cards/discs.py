"""Telling a round card from an oblong one. The shipped nets draw a rough box inside either."""

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.inputs import UNIT, area

_RAYS, _EDGES_A_RAY = 60, 4
_RADII = np.linspace(0.3, 1.1, 72)  # in sides of a square as large as the box
_PIXELS = 90  # a side
_TRIES = 1500
_ON_THE_LINE, _MOST_RAYS = 0.025, 0.72  # in radii; a share


def disc_around(picture: Picture, corners: Points) -> Points | None:
    """The upright box around the round card that these corners roughly mark, if it is round."""
    middle, side = corners.mean(axis=0), area(corners) ** 0.5
    if side < 8:
        return None
    edges = _edges(picture, middle, side)
    outline = ((corners - middle) / side).astype(np.float32)
    off_box = [[cv2.pointPolygonTest(outline, p, True) for p in ray] for ray in edges.tolist()]
    if (np.abs(off_box).min(axis=1) < _ON_THE_LINE).mean() > _MOST_RAYS:
        return None  # It has straight sides there, whatever is printed on it.
    # Ellipses a x² + b y² + c x + d y = 1, each through four edges a quarter turn apart.
    terms, dice = np.dstack([edges**2, edges]), np.random.default_rng(0)
    rays = (dice.integers(_RAYS, size=(_TRIES, 1)) + np.arange(4) * _RAYS // 4) % _RAYS
    through = terms[rays, dice.integers(_EDGES_A_RAY, size=rays.shape)]
    ellipses = np.linalg.pinv(through).sum(axis=2)
    misses = np.abs(terms @ ellipses.T - 1) / 2
    support = (misses.min(axis=1) < _ON_THE_LINE).mean(axis=0) * (ellipses[:, :2] > 0).all(axis=1)
    if support.max() < _MOST_RAYS:
        return None
    good = np.flatnonzero(support >= max(_MOST_RAYS, support.max() - 0.15))
    widest = good[ellipses[good, :2].prod(axis=1).argmin()]  # A printed ring lies inside the edge.
    near = terms[misses[..., widest] < _ON_THE_LINE]
    squares, shifts = np.linalg.lstsq(near, np.ones(len(near)))[0].reshape(2, 2)
    centre = -shifts / (2 * squares)
    radii = np.sqrt((1 + squares @ centre**2) / squares)
    return np.asarray(middle + side * (centre + radii * (2 * UNIT - 1)), np.float32)


def _edges(picture: Picture, middle: Points, side: float) -> Array:
    """Rays x edges x (x, y): where the colour changes most along each ray from the middle."""
    zoom = min(1, _PIXELS / side)
    small = cv2.resize(picture, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
    angles = np.arange(_RAYS) * 2 * np.pi / _RAYS
    points = np.column_stack([np.cos(angles), np.sin(angles)])[:, None] * _RADII[:, None]
    x, y = cv2.split((((middle + side * points) + 0.5) * zoom - 0.5).astype(np.float32))
    along = cv2.remap(small, x, y, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    change = np.linalg.norm(cv2.Sobel(along.astype(np.float32), -1, 1, 0), axis=2)
    peaks = change * (change == cv2.dilate(change, np.ones((1, 5))))
    strongest = np.argsort(-peaks, axis=1, kind="stable")[:, :_EDGES_A_RAY]
    edges = np.take_along_axis(points, strongest[..., None], axis=1)
    # A plain ray has no edge, and must not lend its first point to a circle.
    return np.where(np.take_along_axis(peaks, strongest, axis=1)[..., None] > 12, edges, 0)
