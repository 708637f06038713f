"""Which parts of the table are worth reading again, and which lie under an arm."""

import cv2
import numpy as np

from vision.arrays import Array, Points
from vision.capture.video import Frame
from vision.cards.inputs import UNIT
from vision.cards.taught.motion import Motion

_RESTS_IN = 0.1  # seconds, which is one frame
_ARM_RESTS_AT_MOST = 20  # what lies quite still for longer has become part of the table
_CHANGE = 24  # levels, once exposure is allowed for
_FEWEST_PIXELS = 10  # of `Motion`'s small map
_ARM_SHARES = 0.003, 0.5  # of the picture; a larger change is the light's or the camera's
_SPECK, _GAP, _BERTH = (np.ones((side, side), np.uint8) for side in (2, 5, 7))


class Changes:
    """An arm is whatever differs from the bare table all the way from the picture's edge."""

    def __init__(self) -> None:
        self._motion = Motion()
        self._table: Array = np.zeros((0, 0, 3), np.float32)
        self._dealt_with: Array = np.zeros((0, 0))
        self._arms: Array = np.zeros((0, 0), bool)
        self._zoom, self._time = 1.0, 0.0

    def see(self, frame: Frame) -> list[Points]:
        """Boxes around what has changed and come to rest. Each is told once."""
        self._motion.see(frame)
        stirred, (height, width) = self._motion.stirred, frame.picture.shape[:2]
        rewound, self._time = frame.time < self._time, frame.time
        if (
            rewound
            or stirred.shape != self._dealt_with.shape
            or self._zoom != stirred.shape[1] / width
        ):
            self._zoom, self._table = stirred.shape[1] / width, self._table[:0]
            self._dealt_with = np.full(stirred.shape, -np.inf)
            self._arms = np.zeros(stirred.shape, bool)
        fresh = stirred > self._dealt_with
        if not fresh.any() and not self._arms.any():
            return []
        moving = (stirred > frame.time - _RESTS_IN).astype(np.uint8)
        rested = cv2.dilate(cv2.morphologyEx(moving, cv2.MORPH_OPEN, _SPECK), _BERTH) == 0
        small = cv2.resize(frame.picture, (2 * stirred.shape[1], 2 * stirred.shape[0]))
        small = cv2.resize(small, stirred.shape[::-1], interpolation=cv2.INTER_AREA).astype(
            np.float32
        )
        if not len(self._table):
            if rested.mean() < 0.5:
                return []
            self._table, self._dealt_with[rested] = small, frame.time
            return [UNIT * (width, height)]
        differs = self._differs(small)
        self._arms = _reaching_in(differs & (stirred > frame.time - _ARM_RESTS_AT_MOST))
        self._dealt_with[rested] = frame.time
        np.copyto(self._table, small, where=(rested & ~self._arms)[..., None])
        return [box / self._zoom for box in _boxes(differs & fresh & rested)]

    def last_moved(self, area: Points) -> float:
        return self._motion.last_moved(area)

    def is_still(self, area: Points) -> bool:
        return self.last_moved(area) <= self._time - _RESTS_IN

    def under_arm(self, area: Points) -> float:
        """The share of the area."""
        inside = np.zeros(self._arms.shape, np.uint8)
        cv2.fillConvexPoly(inside, np.round(area * self._zoom).astype(np.int32), (1,))
        return float(self._arms[inside.view(bool)].sum() / max(1, inside.sum()))

    def _differs(self, small: Array) -> Array:
        gain = np.median((small[::8, ::8] + 4) / (self._table[::8, ::8] + 4), axis=(0, 1))
        self._table = cv2.transform(self._table, np.diag(gain))
        apart = cv2.absdiff(small, np.minimum(self._table, 255))
        return np.asarray(cv2.inRange(apart, (0,) * 3, (_CHANGE,) * 3) == 0)


def _reaching_in(differs: Array) -> Array:
    solid = cv2.morphologyEx(differs.astype(np.uint8), cv2.MORPH_OPEN, _SPECK)
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(solid, _BERTH))
    shares = stats[:, cv2.CC_STAT_AREA] / labels.size
    arms = np.zeros(len(stats), bool)
    arms[np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]).astype(int)] = True
    arms &= (_ARM_SHARES[0] < shares) & (shares < _ARM_SHARES[1])
    arms[0] = False
    return np.asarray(arms[labels.astype(int)])


def _boxes(mask: Array) -> list[Points]:
    _, labels, stats, _ = cv2.connectedComponentsWithStats(cv2.dilate(mask.astype(np.uint8), _GAP))
    counts = np.bincount(labels[mask], minlength=len(stats))
    return [UNIT * blob[2:4] + blob[:2] for blob in stats[counts >= _FEWEST_PIXELS]]
