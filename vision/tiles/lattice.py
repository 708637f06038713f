"""Finding the regular grid among scattered points."""

from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np

from vision.arrays import Array, Points, Shape
from vision.tiles.grid import Grid, node_coordinates

_TOLERANCE = 0.27  # how far a point may lie from its place, in squares
_SEEDS = 16
_TIGHT, _MOST = 0.93, 0.8
_STRAYS = 0.25  # of the fullest row's points
_WIDEST = 31  # squares; anything wider is a tablecloth
_SHEARS = [np.array(m) for k in (0, 1, -1) for m in ([[1, k], [0, 1]], [[1, 0], [k, 1]])][1:]


@dataclass(frozen=True)
class Lattice:
    places: Array  # whole-numbered (column, row), counted from 0
    points: Points

    def __len__(self) -> int:
        return len(self.places)

    @property
    def shape(self) -> Shape:
        cols, rows = (self.places.max(axis=0) + 1).tolist()
        return rows, cols

    @property
    def warp(self) -> Array:
        """The homography from places to points."""
        return _fit(self.places, self.points)

    def through(self, warp: Array) -> "Lattice":
        return Lattice(self.places, _apply(warp, self.points))

    def without_strays(self) -> "Lattice":
        """Return it without nearly empty rows and columns, such as a rack's tile can begin."""
        counts = [np.bincount(axis)[axis] for axis in self.places.T]
        kept = np.logical_and(*(count > _STRAYS * count.max() for count in counts))
        if not kept.any():
            return self
        return Lattice(self.places[kept] - self.places[kept].min(axis=0), self.points[kept])

    def grid(self, trusted: Array | slice = slice(None)) -> Grid:
        """The squares that span the points, bent to follow the trusted ones."""
        (rows, cols), places, points = self.shape, self.places[trusted], self.points[trusted]
        warp, corners = _fit(places, points), node_coordinates((rows, cols)).reshape(-1, 2) - 0.5
        misses = points - _apply(warp, places)
        # A smooth average of the nearby misses, which fades to nothing where there are no points.
        across, down = (
            np.exp(-np.square(np.arange(side + 1)[:, None] - 0.5 - axis) / (2 * 1.6**2))
            for side, axis in zip((cols, rows), places.T, strict=True)
        )
        nearness = (down[:, None] * across).reshape(len(corners), -1)
        bend = nearness @ misses / (nearness.sum(axis=1, keepdims=True) + 0.3)
        return Grid((_apply(warp, corners) + bend).reshape(rows + 1, cols + 1, 2))


def largest_lattice(points: Points, reach: int) -> Lattice | None:
    """The most points that share one grid, each within `reach` squares of another.

    Grids are grown from the first points, so the surest should come first.
    """
    if len(points) < 2:
        return None
    best, settled, tries = None, np.zeros(len(points), bool), 0
    for seed, origin in enumerate(points):
        if settled[seed]:
            continue
        away = points - origin
        neighbours = away[np.argsort(np.linalg.norm(away, axis=1))[1:9]]
        places, members = _grow(points, origin, _first_steps(neighbours), reach)
        # Two seeds that grow alike over most of the points have found the grid.
        if best and len(best) >= len(members) > max(_TIGHT * len(best), _MOST * len(points)):
            break
        if len(members) >= 2 and (best is None or len(members) > len(best)):
            best = _squared(places, points[members])
        # A grid grown from a bad start skips rows, so its points deserve another try.
        if len(members) > _TIGHT * _count_within(points, points[members]):
            settled[members] = True
        tries += 1
        if tries == _SEEDS or (best and len(best) > (~settled).sum()):
            break
    return best


def _count_within(points: Points, members: Points) -> int:
    if len(members) < 3:
        return len(members)
    hull = cv2.convexHull(members.astype(np.float32))
    return sum(cv2.pointPolygonTest(hull, point, False) >= 0 for point in points.tolist())


def _first_steps(neighbours: Points) -> Array:
    """Two steps to near neighbours that between them explain most of the others."""
    pairs = np.reshape(list(combinations(neighbours[:5], 2)), (-1, 2, 2))
    short, long = np.linalg.norm(pairs, axis=2).T
    pairs = pairs[(np.abs(np.linalg.det(pairs)) > 0.6 * short * long) & (long <= 2.3 * short)]
    if not len(pairs):
        x, y = neighbours[0]
        return np.array([(x, y), (-y, x)])
    places = neighbours @ np.linalg.inv(pairs)
    explained = (np.abs(places - np.round(places)).max(axis=2) < 0.2).sum(axis=1)
    return np.asarray(pairs[explained.argmax()])


def _grow(points: Points, origin: Points, steps: Array, reach: int) -> tuple[Array, Array]:
    """Take in points ring by ring, refitting as the grid spreads. Returns places and indices."""
    warp = np.vstack([np.column_stack([steps.T, origin]), (0, 0, 1)])
    places, members = np.zeros((1, 2), int), np.zeros(0, int)
    for ring in range(_WIDEST):
        if not abs(cv2.determinant(warp)) > 1e-6:
            break
        exact = _apply(cv2.invert(warp)[1], points)
        nearest = exact.clip(-_WIDEST, _WIDEST).round().astype(int)
        miss = np.linalg.norm(exact - nearest, axis=1)
        taken = np.zeros((2 * _WIDEST + 1,) * 2, np.uint8)
        taken[tuple(places.T + _WIDEST)] = 1
        span = 2 * min(reach, ring + 1) + 1
        near = cv2.dilate(taken, np.ones((span, span), np.uint8))[tuple(nearest.T + _WIDEST)] > 0
        fitting = np.flatnonzero(near & (miss < _TOLERANCE) & (np.abs(nearest).max(1) < _WIDEST))
        fitting = fitting[np.argsort(miss[fitting])]
        fitting = fitting[np.unique(nearest[fitting] @ (1, 1000), return_index=True)[1]]
        if len(fitting) <= len(members):
            break
        places, members = nearest[fitting], fitting
        if len(members) == len(points):
            break
        if len(members) > 1:
            warp = _fit(places, points[members])
    return places, members


def _squared(places: Array, points: Points) -> Lattice:
    """Return the lattice whose rows pack tightest. At a slant a diagonal can pass for a row."""
    sheared = [places @ shear for shear in _SHEARS]
    areas = [np.prod(np.ptp(one, axis=0) + 1) for one in sheared]
    tightest = [one for one, area in zip(sheared, areas, strict=True) if area == min(areas)]
    places = min(tightest, key=lambda one: np.square(_fit_affine(one, points)[:2, :2]).sum())
    if np.linalg.det(_fit_affine(places, points)) < 0:
        places = places[:, ::-1]
    return Lattice(places - places.min(axis=0), points)


def _fit(places: Array, points: Points) -> Array:
    """A homography, once there are enough points in two directions to pin one down."""
    lines, spread = min(len(set(axis)) for axis in places.T.tolist()), places - places.mean(axis=0)
    narrowest = np.linalg.eigvalsh(spread.T @ spread)[0]
    if len(places) >= 12 and lines >= 4 and narrowest > 0.8 * (len(places) - 1):
        warp = cv2.findHomography(places.astype(np.float32), points.astype(np.float32))[0]
        if warp is not None:
            return warp
    return _fit_affine(places, points)


def _fit_affine(places: Array, points: Points) -> Array:
    middle = places.mean(axis=0)
    spread, seen = places - middle, points - points.mean(axis=0)
    steps, _, rank, _ = np.linalg.lstsq(spread, seen, rcond=1e-6)
    if rank < 2:  # One line of points: take the squares to be square.
        turn = (seen @ (1, 1j)) @ (spread @ (1, -1j)) / max(np.square(spread).sum(), 1e-9)
        steps = np.array([(turn.real, turn.imag), (-turn.imag, turn.real)])
    return np.vstack([np.column_stack([steps.T, points.mean(axis=0) - middle @ steps]), (0, 0, 1)])


def _apply(warp: Array, points: Points) -> Points:
    return cv2.perspectiveTransform(points[None].astype(np.float64), warp).reshape(-1, 2)
