"""Tiny pictures of squares, to tell cheaply which have changed."""

import numpy as np

from vision.arrays import Array, Picture, Points
from vision.tiles.grid import Grid
from vision.tiles.inputs import crop_tiles

_PIXELS = 12
_LIFT = 12.0  # grey levels; noise would swamp the ratios of the darkest pixels
_CORRELATED = 0.9
_STROKE = 0.9  # the least that one more stroke of a letter changes a pixel, in spreads


def glances(picture: Picture, grid: Grid, centres: Points) -> Array:
    """Return a tiny RGB picture of each square, as logs, so that a change of light only adds."""
    crops = crop_tiles(picture, centres.reshape(-1, 2), grid.axes.reshape(-1, 2, 2), _PIXELS)
    return np.asarray(np.log(crops + np.float32(_LIFT))).reshape(*grid.shape, *crops.shape[1:])


def alike(now: Array, before: Array) -> Array:
    """Which squares show the same pattern, in whatever light. A featureless one never does."""
    one, other = _pattern(now), _pattern(before)
    correlated = (one * other).mean(axis=-1) > _CORRELATED
    return np.asarray(correlated & (np.abs(one - other).max(axis=-1) < _STROKE))


def colours(looks: Array) -> Array:
    """Return the colour of the middle of each square, leaving out any ink."""
    return _median(looks[:, :, 2:-2:2, 2:-2:2])


def square_colours(picture: Picture, grid: Grid) -> Array:
    """Return much what `colours` would, where the glances are not wanted themselves."""
    crops = crop_tiles(picture, grid.centres.reshape(-1, 2), grid.axes.reshape(-1, 2, 2) / 2, 4)
    return np.asarray(np.log(_median(crops.reshape(*grid.shape, 4, 4, 3) + np.float32(_LIFT))))


def _median(crops: Array) -> Array:
    middle = np.moveaxis(crops, -1, 2).reshape(*crops.shape[:2], 3, -1)
    ordered, half = np.sort(middle), middle.shape[-1] // 2  # several times faster than `median`
    return np.asarray((ordered[..., half - 1] + ordered[..., half]) / 2)


def _pattern(looks: Array) -> Array:
    grey = looks.reshape(*looks.shape[:2], -1, 3) @ np.full(3, 1 / 3, np.float32)
    grey -= grey.mean(axis=-1, keepdims=True)
    return np.asarray(grey / (grey.std(axis=-1, keepdims=True) + 0.002))
