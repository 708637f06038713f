"""Noticing a hand that comes down on a card, and stays there."""

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.capture.video import Frame

_PATCH = 24
_CORNERS = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float32) * _PATCH
_CHANGE = 35  # levels, in any one channel
_COVERED = 0.6  # of the card; another card changes less, since both are mostly white
_STIRRING = 0.15  # of the card, from one frame to the next
_DWELL = 0.25  # seconds; a hand that lays a card is gone sooner


class Slaps:
    """Watches one card, as it lies in this picture."""

    def __init__(self, picture: Picture, outline: Points) -> None:
        self._warp = cv2.getPerspectiveTransform(outline.astype(np.float32), _CORNERS)
        self._bare = self._last = self._patch(picture)
        self._light = _light(picture)
        self._still_since: float | None = None
        self.is_held = False  # from the frame in which a hand lands, until it leaves

    def lands_in(self, frame: Frame) -> bool:
        """True in one frame for each time that the card is covered."""
        patch = self._patch(frame.picture) * (self._light / _light(frame.picture))
        covered, stirring = _changed(patch, self._bare) > _COVERED, _changed(patch, self._last)
        self._last, self.is_held = patch, self.is_held and covered
        if not covered or stirring > _STIRRING or self._still_since is None:
            self._still_since = frame.time if covered else None
            return False
        lands = not self.is_held and frame.time - self._still_since >= _DWELL
        self.is_held |= lands
        return lands

    def _patch(self, picture: Picture) -> Array:
        patch = cv2.warpPerspective(picture, self._warp, (_PATCH, _PATCH))
        return cv2.blur(patch, (3, 3)).astype(np.float32)


def _light(picture: Picture) -> float:
    """So that a change of exposure is no hand."""
    return float(np.median(picture[::24, ::24])) + 4


def _changed(one: Array, other: Array) -> float:
    return float((np.abs(one - other).max(axis=2) > _CHANGE).mean())
