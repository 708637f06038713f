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
from vision.cards.inputs import holds, shared_area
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
_FIRST_PEAK, _PEAK = -1.3, -0.8  # logits; where a hand has changed the table, one back is likely
_GONE = -3  # a logit, under which a back that was found is no longer there
_SHAPE = 0.68  # a card's width over its length
_SAME_CARD, _NUDGED = 0.09, 0.3  # card lengths
_AROUND = 1.25  # times a back's size, since its outline is rough
_LAYING_TAKES, _SOONEST = 1.5, 0.8  # seconds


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
        """Return the backs that have been laid, once all that has changed lies open; or None.

        `faces` are the cards that are known to lie face up.
        """
        self._changed += changed
        if not self._changed or not all(view.lies_open(_corners(box)) for box in self._changed):
            return None
        picture, before = view.picture, self._before
        before = before if before is not None and before.shape == picture.shape else picture
        lengths, longest = [card.length for card in (*faces, *self.lying)], max(picture.shape)
        width = longest * USUAL_LENGTH / np.median(lengths) if lengths else _USUAL_WIDTH
        maps = _net()(pair(before, picture, np.clip(width, _NARROWEST, _WIDEST))[None])[0]
        zoom = np.divide(picture.shape[1::-1], maps.shape[:0:-1]) / STRIDE
        tops, new = (
            [back for back in _found(maps, kind, zoom, view.time) if not _is_among(back, faces)]
            for kind in (TOP, NEW)
        )
        boxes = [_corners(box) for box in self._changed]
        since = max(self._seen_at, view.time - _LAYING_TAKES)
        # Nobody lays a card so soon after the last unseen: it is the camera that has moved.
        is_soon = view.time - self._seen_at < _SOONEST
        handled = [box for box in boxes if not is_soon or self._hands.has_reached(box, since)]
        new = [back for back in new if any(shared_area(back.outline, box) for box in handled)]
        if not all(view.lies_open(back.outline) for back in new):
            return None
        kept = [old for old in self.lying if not any(holds(box, old.centre) for box in boxes)]
        tops = [top for top in tops if view.lies_open(top.outline) and not _is_among(top, kept)]
        faint = (old for old in self.lying if _heat(maps[TOP], old, zoom) > _GONE)
        kept += [old for old in faint if not _is_among(old, [*kept, *tops, *faces])]
        self.lying = (*kept, *(self._known(top, new) for top in tops))
        clear = cv2.resize(self._hands.clear.view(np.uint8), picture.shape[1::-1])
        for back in new:  # An arm may still be near it.
            around = back.centre + _AROUND * (back.outline - back.centre)
            cv2.fillConvexPoly(clear, around.astype(np.int32), (1,))
        self._before = cv2.copyTo(picture, clear, before.copy())
        self._changed, self._seen_at = [], view.time
        return [
            replace(back, side=self._hands.side_reaching(back.outline, since))
            for back in sorted(new, key=lambda back: back.whole)
        ]

    def _known(self, top: Face, new: Sequence[Face]) -> Face:
        """Return an uncovered back on its track. One that a draw has brought to light is old."""
        old = min(self.lying, key=top.apart, default=None)
        if _is_among(top, new):
            return replace(top, track=next(self._numbers))
        if old and top.apart(old) < _NUDGED:
            return replace(top, track=old.track, since=old.since)
        return replace(top, track=next(self._numbers), since=0)


def _found(maps: Array, kind: int, zoom: Points, time: float) -> Iterator[Face]:
    """Yield a back for each peak of one map, the highest first."""
    heat, found = maps[kind], list[Face]()
    peaks = np.argwhere((heat > _FIRST_PEAK) & (heat == cv2.dilate(heat, np.ones((3, 3)))))
    for row, col in sorted(peaks.tolist(), key=lambda cell: -heat[cell[0], cell[1]]):
        if found and heat[row, col] <= _PEAK:
            return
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


def _heat(heat: Array, back: Face, zoom: Points) -> float:
    col, row = np.maximum(back.centre / zoom // STRIDE - 1, 0).astype(int)
    return float(heat[row : row + 3, col : col + 3].max(initial=-np.inf))


def _is_among(back: Face, cards: Sequence[Face]) -> bool:
    return any(back.apart(card) < _NUDGED for card in cards)


def _corners(box: Points) -> Points:
    (left, top), (right, bottom) = box.min(axis=0), box.max(axis=0)
    return np.array([(left, top), (right, top), (right, bottom), (left, bottom)], np.float32)


@cache
def _net() -> Net:
    return Net(MODELS / f"{BACKS}.onnx")
