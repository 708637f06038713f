"""Telling a round card from an oblong one. The shipped nets draw a rough box inside either."""

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.inputs import UNIT, area

_RAYS, _EDGES_A_RAY = 60, 5
_RADII = np.linspace(0.36, 1.05, 64)  # in sides of a square as large as the box
_PIXELS = 90  # a side
_TRIES, _BEST = 1500, 20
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
    terms = np.dstack([edges**2, edges])
    ellipses = [_refined(terms, circle) for circle in _likely_circles(edges)]
    support = [_support(terms, ellipse[None])[0] * (ellipse[:2] > 0).all() for ellipse in ellipses]
    if max(support) < _MOST_RAYS:
        return None
    enough = max(_MOST_RAYS, max(support) - 0.1)
    good = (ellipse for ellipse, share in zip(ellipses, support, strict=True) if share >= enough)
    # A printed ring lies inside the edge, so the widest is taken.
    squares, shifts = min(good, key=lambda ellipse: float(ellipse[:2].prod())).reshape(2, 2)
    centre = -shifts / (2 * squares)
    radii = np.sqrt((1 + squares @ centre**2) / squares)
    return np.asarray(middle + side * (centre + radii * (2 * UNIT - 1)), np.float32)


def _likely_circles(edges: Array) -> Array:
    """Return the best circles through three edges, as (a, b, c, d) in ax² + by² + cx + dy = 1."""
    rng = np.random.default_rng(0)
    rays = (rng.integers(_RAYS, size=(_TRIES, 1)) + np.arange(3) * _RAYS // 3) % _RAYS
    points = edges[rays, rng.integers(_EDGES_A_RAY, size=rays.shape)]
    through = np.dstack([np.square(points).sum(axis=2), points])
    circles = np.linalg.pinv(through).sum(axis=2)[:, [0, 0, 1, 2]]
    return np.asarray(circles[np.argsort(-_support(np.dstack([edges**2, edges]), circles))[:_BEST]])


def _support(terms: Array, ellipses: Array) -> Array:
    """Return, for each ellipse, the share of the rays that have an edge on it."""
    misses = np.abs(terms @ ellipses.T - 1) / 2
    return np.asarray((misses.min(axis=1) < _ON_THE_LINE).mean(axis=0))


def _refined(terms: Array, ellipse: Array) -> Array:
    for slack in (3, 2, 2, 1, 1):
        misses = np.abs(terms @ ellipse - 1) / 2
        near = terms[np.arange(_RAYS), misses.argmin(axis=1)]
        near = near[misses.min(axis=1) < slack * _ON_THE_LINE]
        ellipse = np.linalg.lstsq(near, np.ones(len(near)))[0]
    return ellipse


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
