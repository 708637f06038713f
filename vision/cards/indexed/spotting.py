"""Where in a picture there may be indices, and whole cards. A *spot* is a place, then its heat."""

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.capture.photos import shrunk
from vision.cards.indexed import inputs
from vision.cards.indexed.inputs import SPOTTER_CELL, SPOTTER_FACTS, SPOTTER_MULTIPLE
from vision.net import Net

WORTH_A_LOOK = 0.09  # a heat

_MOST_PIXELS, _FEWEST_PIXELS, _MOST_ZOOM = 1920 * 1080, 700 * 700, 1.5
_MOST_LOOKS = 300
_HOT = 0.5
_LARGE_CARD, _LARGE_INDEX = 135, 18  # pixels, with which a closer look would show no more


def spots(picture: Picture, spotter: Net) -> tuple[Array, Array]:
    """Return the spots of indices and of cards, from the coarsest look to the closest needed."""
    pixels = picture.shape[0] * picture.shape[1]
    closest = min(
        np.sqrt(_MOST_PIXELS / pixels), np.clip(np.sqrt(_FEWEST_PIXELS / pixels), 1, _MOST_ZOOM)
    )
    halvings = np.log2(min(picture.shape[:2]) * closest / (4 * SPOTTER_MULTIPLE))
    indices = cards = np.zeros((0, 5))
    for zoom in closest / 2 ** np.arange(np.floor(halvings), -1, -1):
        more_indices, more_cards = spots_at(picture, zoom, spotter)
        indices, cards = np.vstack([indices, more_indices]), np.vstack([cards, more_cards])
        if _are_all_over(cards, _LARGE_CARD / zoom) and _are_all_over(
            more_indices, _LARGE_INDEX / zoom
        ):
            break
    return _distinct(indices), _distinct(cards)


def _are_all_over(found: Array, size: float) -> bool:
    sizes = np.hypot(*found[found[:, 4] > _HOT, 2:4].T)
    return bool(len(sizes) and sizes.min() > size)


def spots_at(picture: Picture, zoom: float, spotter: Net) -> tuple[Array, Array]:
    """Return the spots of indices and of cards, at one size."""
    shape = np.array(picture.shape[1::-1])
    size = (shape * zoom / SPOTTER_MULTIPLE).round().astype(int) * SPOTTER_MULTIPLE
    cells = spotter(shrunk(picture, (int(size[0]), int(size[1])))[None])[0]
    indices = _peaks(cells[:SPOTTER_FACTS], inputs.USUAL_SIZE)
    cards = _peaks(cells[-SPOTTER_FACTS:], inputs.USUAL_LENGTH)
    for found in indices, cards:
        found[:, :2] = (found[:, :2] + 0.5) * shape / size - 0.5
        found[:, 2:4] /= zoom
    return indices, cards


def is_same_spot(first: Array, second: Array, sizes: float) -> bool:
    size, other = abs(complex(*first[2:4])), abs(complex(*second[2:4]))
    apart = abs(complex(first[0] - second[0], first[1] - second[1]))
    return apart < sizes * max(size, other) and 0.5 < size / other < 2


def _distinct(found: Array) -> Array:
    kept: list[Array] = []
    for spot in sorted(found, key=lambda spot: -spot[4])[:_MOST_LOOKS]:
        if not any(is_same_spot(spot, other, 0.2) for other in kept):
            kept.append(spot)
    return np.reshape(kept, (-1, 5))


def _peaks(cells: Array, usual: float) -> Array:
    heat = 1 / (1 + np.exp(np.minimum(inputs.SPOTTER_BIAS - cells[0], 30)))
    highest = cv2.dilate(heat, np.ones((3, 3), np.uint8))
    rows, cols = np.nonzero((heat == highest) & (heat > WORTH_A_LOOK))
    cos, sin, cos_twice, sin_twice, growth = cells[1:, rows, cols]
    angle = np.arctan2(sin_twice, cos_twice) / 2
    size = usual * np.exp(np.clip(growth, -1, 1))
    size = np.where(cos * np.cos(angle) + sin * np.sin(angle) < 0, -size, size)
    x, y = (np.array([cols, rows]) + 0.5) * SPOTTER_CELL - 0.5
    return np.column_stack([x, y, size * np.cos(angle), size * np.sin(angle), heat[rows, cols]])
