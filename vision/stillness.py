"""How long the board has lain still."""

import cv2
import numpy as np

from vision.arrays import Array, Points
from vision.capture.video import Frame

_WIDTH = 240
_CHANGE = 20  # grey levels, once exposure is allowed for
_MOVED_SHARE = 0.002  # of the watched area: about half a square of a usual board
_BLOWN_OUT = 240
_LONGEST_GAP = 3.0  # seconds without a frame, in which anything may have happened
_WOBBLE = np.ones((3, 3), np.uint8)


class Stillness:
    """Compares with the frame at which things last moved, so a creeping hand is noticed too."""

    def __init__(self) -> None:
        self._anchor: Array | None = None
        self._last_time = 0.0
        self.since = 0.0

    def moved(self, frame: Frame, area: Points | None) -> bool:
        """Whether anything stirred inside the outline `area`, or anywhere if there is none."""
        height, width = frame.picture.shape[:2]
        zoom = _WIDTH / width
        size = _WIDTH, max(1, round(height * zoom))
        # Area-averaging a whole frame is slow; a rough shrink first costs only a little noise.
        rough = cv2.resize(frame.picture, (2 * size[0], 2 * size[1]))
        small = cv2.blur(cv2.resize(rough, size, interpolation=cv2.INTER_AREA), (2, 2))
        watched = np.full(small.shape[:2], area is None, np.uint8)
        if area is not None:
            cv2.fillConvexPoly(watched, np.round(area * zoom).astype(np.int32), (1,))

        unbroken = frame.time - self._last_time < _LONGEST_GAP
        self._last_time = frame.time
        anchor = self._anchor
        if (
            unbroken
            and anchor is not None
            and anchor.shape == small.shape
            and _changed_share(anchor, small, watched) < _MOVED_SHARE
        ):
            return False
        self._anchor, self.since = small, frame.time
        return True


def _changed_share(before: Array, after: Array, watched: Array) -> float:
    some = np.s_[::3, ::3]
    if not (sampled := watched[some] > 0).any():
        return 0
    gain = np.median((after[some][sampled] + 4.0) / (before[some][sampled] + 4.0), axis=0)
    expected = cv2.transform(before, np.diag(gain))
    above = cv2.subtract(after, cv2.dilate(expected, _WOBBLE))
    below = cv2.subtract(cv2.erode(expected, _WOBBLE), after)
    above[before > _BLOWN_OUT] = 0  # A clipped pixel may have been any amount brighter.
    unchanged = cv2.inRange(cv2.max(above, below), (0, 0, 0), (_CHANGE,) * 3)
    return 1 - cv2.mean(unchanged, watched)[0] / 255
