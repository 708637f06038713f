"""When each part of the picture last moved, so that one pile can rest while another is played."""

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.capture.video import Frame

_WIDTH = 240
_CHANGE = 20  # grey levels, once exposure is allowed for
_BLOWN_OUT = 240
_SPECKS, _SPECK_SHARE = 3, 0.01  # so few changed pixels, or so little of an area, is noise
_LONGEST_GAP = 3.0  # seconds without a frame, in which anything may have happened
_WOBBLE = np.ones((3, 3), np.uint8)


class Motion:
    """Each pixel is compared with itself when it last moved, so a creeping hand is noticed too."""

    def __init__(self) -> None:
        self._anchor: Array = np.zeros((0, 0, 3), np.float32)
        self._moved: Array = np.zeros((0, 0))
        self._zoom, self._time = 1.0, 0.0

    def see(self, frame: Frame) -> None:
        self._zoom = _WIDTH / frame.picture.shape[1]
        small = _shrunk(frame.picture, self._zoom)
        unbroken = 0 <= frame.time - self._time < _LONGEST_GAP
        self._time = frame.time
        if not unbroken or small.shape != self._anchor.shape:
            self._anchor, self._moved = small, np.full(small.shape[:2], frame.time)
            return
        gain = np.median((small[::8, ::8] + 4) / (self._anchor[::8, ::8] + 4), axis=(0, 1))
        expected = cv2.min(cv2.transform(self._anchor, np.diag(gain)), np.full_like(small, 255))
        above, below = _excess(small, expected), _excess(expected, small)
        if gain.min() < 0.95:  # A clipped pixel may have been any amount brighter.
            clipped = cv2.dilate(self._anchor, _WOBBLE) > _BLOWN_OUT
            above[clipped], expected[clipped] = 0, small[clipped]
        allowed = _CHANGE * max(1, float(gain.max()))  # Small differences brighten with the rest.
        changed = cv2.inRange(cv2.max(above, below), (-255,) * 3, (allowed,) * 3) == 0
        self._moved[changed] = frame.time
        # Beside a change are changes just too small to count, which a flicker would tip over.
        renewed = cv2.dilate(changed.view(np.uint8), _WOBBLE)
        self._anchor = cv2.copyTo(small, renewed, expected)

    @property
    def stirred(self) -> Array:
        """A small map of the picture, with the time at which each part last moved."""
        return self._moved

    def last_moved(self, area: Points | None = None) -> float:
        """The time of the last frame in which something stirred in this outline, or anywhere."""
        times, specks = self._moved.ravel(), _SPECKS
        if area is not None:
            inside = np.zeros(self._moved.shape, np.uint8)
            cv2.fillConvexPoly(inside, np.round(area * self._zoom).astype(np.int32), (1,))
            times = self._moved[inside.view(bool)]
            specks = max(_SPECKS, round(_SPECK_SHARE * len(times)))
        return float(np.sort(times)[-specks]) if len(times) >= specks else 0


def _excess(one: Array, other: Array) -> Array:
    """How much brighter the first is, by more than a pixel's wobble explains.

    Both pictures' neighbours must explain it, or the anchor would keep the edges of all that has
    passed, and in the end have a neighbour to explain anything.
    """
    return cv2.max(one - cv2.dilate(other, _WOBBLE), cv2.erode(one, _WOBBLE) - other)


def _shrunk(picture: Picture, zoom: float) -> Array:
    size = _WIDTH, max(1, round(picture.shape[0] * zoom))
    # Area-averaging a whole frame is slow; a rough shrink first costs only a little noise.
    rough = cv2.resize(picture, (2 * size[0], 2 * size[1]))
    small = cv2.blur(cv2.resize(rough, size, interpolation=cv2.INTER_AREA), (2, 2))
    return small.astype(np.float32)
