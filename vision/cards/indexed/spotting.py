"""Where in a picture there may be indices, and whole cards. A *spot* is a place, then its heat."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.capture.photos import shrunk
from vision.cards.indexed import inputs
from vision.cards.indexed.inputs import SPOTTER_CELL, SPOTTER_FACTS, SPOTTER_MULTIPLE
from vision.net import Net

WORTH_A_LOOK = 0.09  # a heat
SAME_SPOT = 0.2  # sizes apart

_MOST_PIXELS, _FEWEST_PIXELS, _MOST_ZOOM = 1920 * 1080, 700 * 700, 1.5
_SHORTEST_SIDE = 64
_MOST_LOOKS = 300


def looks(picture: Picture, spotter: Net) -> Iterator[tuple[float, Array, Array]]:
    """Yield ever closer looks: the zoom, the spots of indices, and the spots of cards."""
    pixels = picture.shape[0] * picture.shape[1]
    closest = min(
        np.sqrt(_MOST_PIXELS / pixels), np.clip(np.sqrt(_FEWEST_PIXELS / pixels), 1, _MOST_ZOOM)
    )
    levels = [(closest, zoomed(picture, closest))]
    while min(levels[-1][1].shape[:2]) >= 2 * _SHORTEST_SIDE:
        levels.append((levels[-1][0] / 2, zoomed(levels[-1][1], 0.5)))
    # What only a coarse look finds is mostly a decoy, which the next look's cards would rule out.
    for group in filter(None, (levels[1:], levels[:1])):
        indices, cards = zip(
            *(spots_in(small, zoom, spotter) for zoom, small in group), strict=True
        )
        yield group[0][0], hottest(np.vstack(indices)), hottest(np.vstack(cards))


def zoomed(picture: Picture, zoom: float) -> Picture:
    if zoom == 1:
        return picture
    if zoom == 0.5:  # OpenCV halves quickly only where both sides are even.
        picture = picture[: len(picture) // 2 * 2, : picture.shape[1] // 2 * 2]
    width, height = (max(1, round(side * zoom)) for side in picture.shape[1::-1])
    return shrunk(picture, (width, height))


def spots_in(small: Picture, zoom: float, spotter: Net) -> tuple[Array, Array]:
    """Return the spots of indices and of cards in a zoomed picture, in the original's pixels."""
    below, beside = (-side % SPOTTER_MULTIPLE for side in small.shape[:2])
    cells = spotter(cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_REPLICATE)[None])[0]
    indices = _peaks(cells[:SPOTTER_FACTS], inputs.USUAL_SIZE)
    cards = _peaks(cells[-SPOTTER_FACTS:], inputs.USUAL_LENGTH)
    for found in indices, cards:
        found[:, :4] = (found[:, :4] + (0.5, 0.5, 0, 0)) / zoom - (0.5, 0.5, 0, 0)
    return indices, cards


def are_same(first: Array, second: Array, sizes: float) -> Array:
    """Return for each pair whether the two places are alike in size, and under `sizes` apart."""
    size, other = np.hypot(*first[:, 2:4].T)[:, None], np.hypot(*second[:, 2:4].T)
    apart = np.hypot(first[:, :1] - second[:, 0], first[:, 1:2] - second[:, 1])
    larger = np.maximum(size, other)
    return np.asarray((apart < sizes * larger) & (larger < 2 * np.minimum(size, other)))


def distinct(places: Array, sizes: float) -> list[int]:
    """Return the numbers of the places that are not the same as an earlier one."""
    kept, is_repeat = [], np.zeros(len(places), bool)
    for number, same in enumerate(are_same(places, places, sizes)):
        if not is_repeat[number]:
            kept.append(number)
            is_repeat |= same
    return kept


def hottest(spots: Array) -> Array:
    """Return the hottest spot in each place, the hottest first."""
    ranked = spots[np.argsort(-spots[:, 4])[:_MOST_LOOKS]]
    return np.asarray(ranked[distinct(ranked, SAME_SPOT)])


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
