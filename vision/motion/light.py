"""Comparing two small pictures of one table, whatever the light has done between them."""

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points

WIDTH = 240  # of the small pictures: a tile is still several pixels wide

_CHANGE = 20  # grey levels; sensor noise and JPEG stay under it at this size
_LIFT = 6  # grey levels added before a ratio, since noise would swamp that of the darkest pixels
_BLOWN_OUT, _DIMMED = 240, 0.95
_DEEPEST_SHADOW = np.log(3)
_LEVELS_PER_LOG = 127 / _DEEPEST_SHADOW
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def shrunk(picture: Picture) -> Array:
    height, width = picture.shape[:2]
    size = WIDTH, max(2, round(height * WIDTH / width))
    # Area-averaging a whole frame is slow; a rough shrink first costs only a little noise.
    rough = cv2.resize(picture, (2 * size[0], 2 * size[1]))
    small = cv2.blur(cv2.resize(rough, size, interpolation=cv2.INTER_AREA), (2, 2))
    return small.astype(np.float32)


def mask_of(outline: Points, like: Array, zoom: float) -> Array:
    """Return where an outline in a frame lies in its small picture."""
    inside = np.zeros(like.shape[:2], np.uint8)
    cv2.fillConvexPoly(inside, np.round(outline * zoom).astype(np.int32), (1,))
    return inside.view(bool)


def exposed_like(before: Array, now: Array) -> Array:
    """Return `before` with the exposure and white balance of `now`."""
    gain = np.median((now[::8, ::8] + _LIFT) / (before[::8, ::8] + _LIFT), axis=(0, 1))
    return _scaled(before, cv2.transform(before, np.diag(gain)), now)


def lit_like(before: Array, now: Array) -> Array:
    """Return `before` with the exposure, white balance and soft shadows of `now`.

    A shadow dims all colours alike, is wider than a tile, and has a soft edge. What is coloured,
    small or sharp is therefore left out, and shows as a difference.
    """
    before = exposed_like(before, now)
    then, grey = (
        cv2.resize(cv2.cvtColor(one, cv2.COLOR_RGB2GRAY), None, None, 0.5, 0.5, cv2.INTER_AREA)
        for one in (before, now)
    )
    levels = 128 + _LEVELS_PER_LOG * np.log((grey + _LIFT) / (then + _LIFT))
    wide = cv2.medianBlur(np.clip(levels.round(), 0, 255).astype(np.uint8), 5)
    soft = cv2.GaussianBlur((wide - np.float32(128)) / np.float32(_LEVELS_PER_LOG), (5, 5), 0)
    light = cv2.resize(cv2.exp(soft), now.shape[1::-1])
    return _scaled(before, cv2.multiply(before, cv2.merge([light] * 3)), now)


def differs(now: Array, expected: Array) -> Array:
    """Return where two pictures differ by more than noise, or a pixel's wobble, explains."""
    excess = cv2.max(_excess(now, expected), _excess(expected, now))
    return np.asarray(cv2.inRange(excess, (-255,) * 3, (_CHANGE,) * 3) == 0)


def _scaled(before: Array, scaled: Array, now: Array) -> Array:
    """Return a brightened or dimmed picture, allowing for what the sensor clips."""
    # A clipped pixel may have been any amount brighter, and so may now be as bright as it likes.
    was_clipped = cv2.dilate(before, _NEIGHBOURS) > _BLOWN_OUT
    np.copyto(scaled, now, where=was_clipped & (scaled < _DIMMED * before) & (now > scaled))
    return np.minimum(scaled, 255, out=scaled)


def _excess(one: Array, other: Array) -> Array:
    """Return how much brighter the first picture is than its neighbours in the other explain.

    Both pictures' neighbours must explain it. Otherwise a picture that is kept for comparison
    would gather the edges of all that has passed, and in the end explain anything.
    """
    return cv2.max(one - cv2.dilate(other, _NEIGHBOURS), cv2.erode(one, _NEIGHBOURS) - other)
