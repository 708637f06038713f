"""A pack's face-down cards. All look alike, so a net finds the new ones by an earlier picture."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache
from itertools import count

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.assets import MODELS
from vision.cards.glimpse import View
from vision.cards.seen import BACK, Face
from vision.motion.hands import Hands
from vision.motion.inputs import pair
from vision.net import Net

BACKS = "backs"
# The net's maps. Two have a peak in the middle of what shows of each back that is uncovered, or
# new. The rest give the way from there to its centre and the logarithm of its length, both in
# usual lengths, and half the cosine and sine of twice its angle.
TOP, NEW, POSE = 0, 1, slice(2, 7)
STRIDE, USUAL_LENGTH = 4, 52  # pixels

_NARROWEST, _USUAL_WIDTH, _WIDEST = 192, 352, 640  # of the picture that the net is given
_PEAK = -0.5  # a logit
_SHAPE = 0.68  # a card's width over its length
_SAME_CARD, _NUDGED = 0.09, 0.3  # card lengths
_LAYING_TAKES = 1.5  # seconds


class Backs:
    def __init__(self, hands: Hands) -> None:
        self._hands, self._numbers = hands, count(1)
        self._before: Picture | None = None  # the table, wherever it was last seen clear
        self._changed: list[Points] = []  # boxes
        self._seen_at = 0.0
        self.lying: tuple[Face, ...] = ()  # those that are uncovered

    def see(
        self, view: View, changed: Sequence[Points], faces: Sequence[Face]
    ) -> list[Face] | None:
        """Return the backs that have been laid, once all that has changed lies open; or None."""
        self._changed += changed
        if not self._changed or not all(view.lies_open(_corners(box)) for box in self._changed):
            return None
        picture, before = view.picture, self._before
        before = before if before is not None and before.shape == picture.shape else picture
        lengths, longest = [card.length for card in (*faces, *self.lying)], max(picture.shape)
        width = longest * USUAL_LENGTH / np.median(lengths) if lengths else _USUAL_WIDTH
        maps = _net()(pair(before, picture, np.clip(width, _NARROWEST, _WIDEST))[None])[0]
        zoom = np.divide(picture.shape[1::-1], maps.shape[:0:-1]) / STRIDE
        tops, new = (list(_found(maps, kind, zoom, view.time)) for kind in (TOP, NEW))
        if not all(view.lies_open(back.outline) for back in new):
            return None
        hidden = [old for old in self.lying if not view.lies_open(old.outline)]
        tops = [top for top in tops if not any(top.apart(old) < _NUDGED for old in hidden)]
        self.lying = (*hidden, *(self._known(top, new) for top in tops))
        since = max(self._seen_at, view.time - _LAYING_TAKES)
        clear = cv2.resize(self._hands.clear.view(np.uint8), picture.shape[1::-1])
        self._before = cv2.copyTo(picture, clear, before.copy())
        self._changed, self._seen_at = [], view.time
        return [
            replace(back, side=self._hands.side_reaching(back.outline, since))
            for back in sorted(new, key=lambda back: back.whole)
        ]

    def _known(self, top: Face, new: Sequence[Face]) -> Face:
        """Return an uncovered back on its track. One that a draw has brought to light is old."""
        old = min(self.lying, key=top.apart, default=None)
        if any(top.apart(back) < _NUDGED for back in new):
            return replace(top, track=next(self._numbers))
        if old and top.apart(old) < _NUDGED:
            return replace(top, track=old.track, since=old.since)
        return replace(top, track=next(self._numbers), since=0)


def _found(maps: Array, kind: int, zoom: Points, time: float) -> Iterator[Face]:
    """Yield a back for each peak of one map, the highest first."""
    heat, found = maps[kind], list[Face]()
    peaks = np.argwhere((heat > _PEAK) & (heat == cv2.dilate(heat, np.ones((3, 3)))))
    for row, col in sorted(peaks.tolist(), key=lambda cell: -heat[cell[0], cell[1]]):
        x, y, log_length, cos, sin = maps[POSE, row, col].tolist()
        centre = STRIDE * (np.array([col, row]) + 0.5) + USUAL_LENGTH * np.array([x, y])
        size = USUAL_LENGTH * np.exp(log_length) * np.array([_SHAPE, 1])
        box = centre.tolist(), size.tolist(), np.degrees(np.arctan2(sin, cos)) / 2
        outline = (np.roll(cv2.boxPoints(box), -1, axis=0) * zoom).astype(np.float32)
        is_top = bool(maps[TOP, row, col] > _PEAK)
        back = Face(BACK, True, outline, outline.mean(axis=0)[None], is_top, since=time)
        if all(back.apart(other) > _SAME_CARD for other in found):
            found.append(back)
            yield back


def _corners(box: Points) -> Points:
    (left, top), (right, bottom) = box.min(axis=0), box.max(axis=0)
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)


@cache
def _net() -> Net:
    return Net(MODELS / f"{BACKS}.onnx")
