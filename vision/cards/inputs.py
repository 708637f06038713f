"""What the four card nets take and give. Training and play both cut their inputs here.

Corners run clockwise on the screen. Where a card's ends are known, the first two are one end.
"""

from enum import IntEnum
from functools import lru_cache
from math import dist

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.halving import halved

FINDER, OUTLINER, EMBEDDER = "card-finder", "card-outliner", "card-embedder"
COMPARER = "card-comparer"

FINDER_MULTIPLE = 32  # the finder's input sides are multiples of this
OUTLINE_PIXELS = 128
OUTLINE_MARGIN = 0.22  # of the card, on every side
VIEW_PIXELS, PAIR_PIXELS = 96, 48
EMBEDDING = 128  # then four logits: by how many quarter turns the picture lies off upright

UNIT = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
HALVES = (UNIT * (1, 0.5), UNIT * (1, 0.5) + (0, 0.5))

_SHORT_STEP, _LONGEST_STEP = 1.4, 2.5  # of the picture's pixels, to one of a crop

# The outliner gives (x, y, under, hidden) for each corner and its quarter of the card, then these.
IS_CARD, IS_DOWN, IS_UPRIGHT = 16, 17, 18


class Lie(IntEnum):
    """The finder's classes."""

    FACE_UP = 0
    FACE_DOWN = 1
    OVERLAPPED = 2  # face up, and partly under other cards


def on_card(corners: Points, points: Points) -> Points:
    """Where points of the unit square fall on a card with these corners."""
    warp = cv2.getPerspectiveTransform(UNIT, corners.astype(np.float32))
    flat = np.asarray(points, np.float32).reshape(1, -1, 2)
    return cv2.perspectiveTransform(flat, warp).reshape(np.shape(points))


def within(corners: Points, points: Points) -> Points:
    """Return where points of the picture lie on a card with these corners, from 0 to 1."""
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), UNIT)
    flat = np.asarray(points, np.float32).reshape(1, -1, 2)
    return cv2.perspectiveTransform(flat, warp).reshape(np.shape(points))


def sides(corners: Points) -> Array:
    """The mean width and height, in pixels."""
    a, b, c, d = corners.tolist()
    return np.array([(dist(a, b) + dist(c, d)) / 2, (dist(b, c) + dist(d, a)) / 2])


def area(corners: Points) -> float:
    return cv2.contourArea(corners.astype(np.float32))


def shared_area(first: Points, second: Points) -> float:
    return float(cv2.intersectConvexConvex(first.astype(np.float32), second.astype(np.float32))[0])


def holds(corners: Points, point: Points) -> bool:
    return cv2.pointPolygonTest(corners.astype(np.float32), point.tolist(), False) > 0


def overlap(first: Points, second: Points) -> float:
    """Intersection over union."""
    shared = shared_area(first, second)
    return shared / max(area(first) + area(second) - shared, 1e-6)


def cut(picture: Picture, corners: Points, size: tuple[int, int], margin: float = 0) -> Picture:
    """What lies between the corners, seen from above, `size` wide and high with its margin."""
    inner = [side / (1 + 2 * margin) for side in size]
    step = max(side / pixels for side, pixels in zip(sides(corners).tolist(), inner, strict=True))
    if step > _LONGEST_STEP and picture.flags.writeable:  # Its half is not kept, so halve less.
        reach = 2 * margin * np.ptp(corners, axis=0) + 2 * step + 4
        start = np.clip(corners.min(axis=0) - reach, 0, np.subtract(picture.shape[1::-1], 1))
        (left, top), (right, bottom) = (
            start.astype(int),
            np.maximum(corners.max(0) + reach, start + 1).astype(int),
        )
        picture, corners = picture[top:bottom, left:right], corners - (left, top)
    while step > _LONGEST_STEP:
        picture, corners, step = halved(picture), corners / 2, step / 2
    # Thin strokes would fall between the samples, so it is cut large and then shrunk.
    fine = 2 if step > _SHORT_STEP else 1
    warp = cv2.getPerspectiveTransform(corners.astype(np.float32), _inside(size, margin, fine))
    large = cv2.warpPerspective(
        picture, warp, (size[0] * fine, size[1] * fine), borderValue=(110, 110, 110)
    )
    return cv2.resize(large, size, interpolation=cv2.INTER_AREA) if fine > 1 else large


@lru_cache
def _inside(size: tuple[int, int], margin: float, fine: int) -> Points:
    """Return the corners of what lies inside the margin, in a crop `fine` times this size."""
    return ((UNIT + margin) / (1 + 2 * margin) * size * fine - 0.5).astype(np.float32)


def cut_surroundings(picture: Picture, corners: Points) -> Picture:
    return cut(picture, corners, (OUTLINE_PIXELS, OUTLINE_PIXELS), OUTLINE_MARGIN)


def panels(corners: Points, pictures_per_card: int) -> list[Points]:
    """The corners of each picture's part of a card."""
    return [corners] if pictures_per_card == 1 else [on_card(corners, half) for half in HALVES]


def as_view(panel: Picture) -> Picture:
    return cv2.resize(panel, (VIEW_PIXELS, VIEW_PIXELS), interpolation=cv2.INTER_AREA)


def cut_view(picture: Picture, corners: Points) -> Picture:
    return cut(picture, corners, (VIEW_PIXELS, VIEW_PIXELS))


def overlaid(view: Picture, taught: Picture, corners: Points) -> Array:
    """Return the channels of both, with the view moved so that the taught picture fits it.

    `corners` are where the taught picture lies in the view, as shares of it.
    """
    size = PAIR_PIXELS, PAIR_PIXELS
    small = cv2.resize(np.ascontiguousarray(taught), size, interpolation=cv2.INTER_AREA)
    return np.dstack([cut(view, corners * len(view) - 0.5, size), small])
