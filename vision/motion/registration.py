"""Holding the view still, so that a wobbling or drifting camera looks like one on a tripod."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.capture.video import Frame

_WIDTH = 320
_CORNERS, _FEWEST_CORNERS, _CORNER_GAP = 120, 12, 9
_FAINTEST, _STRONG = 1e-4, 0.05  # shares of the strongest corner's strength
_ABOVE_NOISE = 7  # times the median strength
_WINDOW, _LEVELS = (13, 13), 2
_AGREES = 0.6  # pixels at `_WIDTH`, within which a corner moved as the camera did
_MAJORITY = 0.35  # of the corners; an arm or a new card hides some, and moves others
_RENEW_BELOW = 0.7  # of the corners, once the table has changed for good
_SETTLED_FOR = 2.0  # seconds between references, so that errors add up slowly
_UNMOVED = 0.2  # pixels at `_WIDTH`; resampling for less would only soften the picture
# A larger shift is somebody aiming the camera, who wants to see what has come into view.
_FARTHEST = 0.1 * _WIDTH
_STILL = np.eye(3)


class Registration:
    """Tracks corners of the table from a reference frame, and undoes how the camera has moved."""

    def __init__(self) -> None:
        self._reference: Array = np.zeros((0, 0), np.uint8)
        self._corners: Points = np.zeros((0, 2), np.float32)  # in the reference
        self._to_reference: Array = _STILL  # from the steady view
        self._to_frame: Array = _STILL  # likewise
        self._renewed_at = 0.0

    def steadied(self, frame: Frame) -> Frame:
        """Return the frame as the camera saw the table when it was last aimed."""
        texture = _texture(frame.picture)
        share = self._follow(texture) if texture.shape == self._reference.shape else None
        if share is None or _reach(self._to_frame, texture) > _FARTHEST:
            self._to_frame, share = _STILL, None
        is_due = not 0 <= frame.time - self._renewed_at < _SETTLED_FOR
        if share is None or (share < _RENEW_BELOW and is_due):
            self._renew(texture, frame.time)
        if _reach(self._to_frame, texture) < _UNMOVED:
            return frame
        height, width = frame.picture.shape[:2]
        zoom = np.diag([_WIDTH / width, _WIDTH / width, 1])
        warp = (np.linalg.inv(zoom) @ self._to_frame @ zoom)[:2]
        # What has slid out of view becomes a blur. Streaks of the edge would flicker.
        blur = cv2.blur(cv2.resize(frame.picture, (96, 72)), (5, 5))
        picture = cv2.resize(blur, (width, height), interpolation=cv2.INTER_NEAREST)
        _draw_back(frame.picture, warp, picture)
        return Frame(picture, frame.time)

    def _follow(self, texture: Array) -> float:
        """Update where the view lies in the frame, and return the share of corners that say so.

        With too few of them, as under a blur or on a bare table, it is taken not to have moved.
        """
        if len(self._corners) < _FEWEST_CORNERS:
            return 0
        guess = _moved(self._corners, self._to_frame @ np.linalg.inv(self._to_reference))
        found, is_found, _ = cv2.calcOpticalFlowPyrLK(
            self._reference,
            texture,
            self._corners,
            guess,
            winSize=_WINDOW,
            maxLevel=_LEVELS,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        tracked = is_found.ravel() > 0
        if tracked.sum() < _FEWEST_CORNERS:
            return 0
        warp, agrees = cv2.estimateAffinePartial2D(
            self._corners[tracked], found[tracked], ransacReprojThreshold=_AGREES
        )
        share = 0 if warp is None else float(agrees.sum() / len(self._corners))
        if share >= _MAJORITY:
            self._to_frame = np.vstack([warp, (0, 0, 1)]) @ self._to_reference
        return share

    def _renew(self, texture: Array, time: float) -> None:
        self._corners = _corners_in(texture)
        self._reference, self._to_reference, self._renewed_at = texture, self._to_frame, time


def steadied(frames: Iterable[Frame]) -> Iterator[Frame]:
    return map(Registration().steadied, frames)


def _draw_back(picture: Picture, warp: Array, canvas: Array) -> None:
    """Draw a picture with a warp undone. A shift by whole pixels is quicker, and stays sharp."""
    height, width = picture.shape[:2]
    middle = np.array([width, height]) / 2
    x, y = np.round(_moved(middle, warp) - middle).astype(int)
    if _reach(warp - ((0, 0, x), (0, 0, y)), picture) < _UNMOVED * width / _WIDTH:
        part = picture[max(y, 0) : height + min(y, 0), max(x, 0) : width + min(x, 0)]
        canvas[max(-y, 0) : height - max(y, 0), max(-x, 0) : width - max(x, 0)] = part
    else:
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        cv2.warpAffine(picture, warp, (width, height), canvas, flags, cv2.BORDER_TRANSPARENT)


def _texture(picture: Picture) -> Array:
    """Return a small grey picture of the local contrast, which a shadow leaves as it is."""
    size = _WIDTH, max(2, round(picture.shape[0] * _WIDTH / picture.shape[1]))
    rough = cv2.cvtColor(cv2.resize(picture, (2 * size[0], 2 * size[1])), cv2.COLOR_RGB2GRAY)
    logs = cv2.log(cv2.resize(rough, size, interpolation=cv2.INTER_AREA) + np.float32(12))
    return cv2.addWeighted(logs, 160, cv2.blur(logs, (9, 9)), -160, 128, dtype=cv2.CV_8U)


def _corners_in(texture: Array) -> Points:
    """Return the strong corners, and any that stand clear of the noise.

    Beside a card's print, a plain table's own marks are all faint.
    """
    strengths = cv2.cornerMinEigenVal(texture, 3)
    above_noise = _ABOVE_NOISE * np.median(strengths[::4, ::4]) / (strengths.max() + 1e-9)
    quality = float(np.clip(above_noise, _FAINTEST, _STRONG))
    corners = cv2.goodFeaturesToTrack(texture, _CORNERS, quality, _CORNER_GAP)
    return np.zeros((0, 2), np.float32) if corners is None else corners.reshape(-1, 2)


def _moved(points: Points, warp: Array) -> Points:
    return np.asarray(points @ warp[:2, :2].T + warp[:2, 2], np.float32)


def _reach(warp: Array, picture: Array) -> float:
    """Return how far a warp moves the farthest of a picture's corners."""
    height, width = picture.shape[:2]
    corners = np.array([(0, 0), (width, 0), (0, height), (width, height)], np.float32)
    return float(np.linalg.norm(_moved(corners, warp) - corners, axis=1).max())
