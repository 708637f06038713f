"""What has come into the picture since the table was last clear."""

from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.tiles.grid import Grid

_SIDE = 240
_CHANGE, _TINT = 0.16, 0.13  # as logs of ratios: of brightness, and between colours
_SHADE = -0.25
_BRIGHTENED = 0.07  # of the board; a turn's new tiles make up less
_ANOTHER_VIEW = 0.55  # the share of the picture that has changed
_ARM = 3.5  # squares from the grid to the edge of the picture; a mug can span less
_HOVERING, _FINGERS, _SHADED = 1, 0.5, 8  # squares: from the grid, and two areas
_BRIDGE = np.ones((5, 5), np.uint8)


def thumbnail(picture: Picture) -> Picture:
    size = np.maximum(np.array(picture.shape[1::-1]) * _SIDE // max(picture.shape), 3)
    rough = cv2.resize(picture, (2 * size).tolist())
    return cv2.blur(cv2.resize(rough, size.tolist(), interpolation=cv2.INTER_AREA), (3, 3))


def _most(colours: Array) -> Array:
    """Return the largest of the three channels. `max` is many times slower on so short an axis."""
    return np.asarray(np.maximum(np.maximum(colours[..., 0], colours[..., 1]), colours[..., 2]))


class Intruders:
    """`clear` is a thumbnail. Masks of squares are for `grid`."""

    def __init__(self, picture: Picture, grid: Grid, clear: Picture | None) -> None:
        self._now = thumbnail(picture)
        self._grid = grid.scaled(self._now.shape[1] / picture.shape[1])
        self._change = np.zeros(self._now.shape, np.float32)
        self.known = clear is not None and clear.shape == self._now.shape
        if clear is not None and self.known:
            change = np.log((self._now + np.float32(20)) / (clear + np.float32(20)))
            self._change = change - np.median(change[::4, ::4], axis=(0, 1))
            self.known = bool(self._changed.mean() < _ANOTHER_VIEW)

    def stands_alone(self, squares: Array) -> bool:
        """Whether what hides these squares has bare table all round it, as no hand has."""
        under = self._drawn(squares)
        seen = self.known and self._changed[under].mean() > 0.5
        return bool(seen and not self._from_outside[under].any())

    def has_an_arm(self, squares: Array) -> bool:
        """Whether what hides these squares reaches out of the picture, far from them."""
        if not self.known:
            return False
        under = self._drawn(squares)
        parts = np.unique(self._parts[under & self._from_outside])
        exits = np.isin(self._parts, parts) & self._edge
        away = cv2.distanceTransform((~under).astype(np.uint8), cv2.DIST_L2, 3)
        return bool(exits.any() and away[exits].min() > _ARM * self._grid.pitch)

    def may_be_skin(self, squares: Array) -> bool:
        """Return whether what hides these squares is warm in colour: no skin is blue or green."""
        return bool(self._warm[self._drawn(squares)].mean() > 0.2)

    def hand_hovers(self) -> bool:
        """Return whether fingers are at the grid's very edge, with an arm's shadow across it."""
        if not self.known:
            return False
        square, inside = self._grid.pitch**2, self._inside(self._grid)
        if (inside & (_most(self._change) < _SHADE)).sum() < _SHADED * square:
            return False
        if (_most(self._change)[inside] > _CHANGE).mean() > _BRIGHTENED:
            return False  # A shadow only darkens, so the board or the camera has moved.
        rim = self._inside(self._grid.padded(_HOVERING)) & ~inside
        tinted = np.ptp(self._change, axis=-1) > _TINT
        fingers = rim & tinted & self._warm & self._from_outside
        return bool(fingers.sum() > _FINGERS * square)

    @cached_property
    def _changed(self) -> Array:
        return np.asarray(_most(np.abs(self._change)) > _CHANGE)

    @cached_property
    def _parts(self) -> Array:
        """Numbered patches of change. Gaps are bridged, for a cuff may match the table."""
        solid = cv2.morphologyEx(self._changed.astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3)))
        return cv2.connectedComponents(cv2.morphologyEx(solid, cv2.MORPH_CLOSE, _BRIDGE))[1]

    @cached_property
    def _edge(self) -> Array:
        return np.pad(np.zeros(np.subtract(self._parts.shape, 2), bool), 1, constant_values=True)

    @cached_property
    def _from_outside(self) -> Array:
        return np.asarray(np.isin(self._parts, self._parts[self._edge]) & (self._parts > 0))

    @cached_property
    def _warm(self) -> Array:
        red, green, blue = np.moveaxis(self._now.astype(int), -1, 0)
        return np.asarray((red >= green) & (red > blue))

    def _drawn(self, squares: Array) -> Array:
        return self._filled(self._grid.quads[squares])

    def _inside(self, grid: Grid) -> Array:
        return self._filled(grid.corners[None])

    def _filled(self, outlines: Array) -> Array:
        mask = np.zeros(self._now.shape[:2], np.uint8)
        for outline in np.round(outlines).astype(np.int32):
            cv2.fillConvexPoly(mask, outline, (1,))
        return mask > 0
