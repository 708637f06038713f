"""Following one pile's top card through fast play."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Picture, Points
from vision.capture.video import Frame
from vision.cards.inputs import overlap
from vision.cards.taught.motion import Motion
from vision.cards.taught.reading import CardReader, SeenCard

# In card lengths from the pile's middle.
_ON_THE_PILE, _AROUND = 0.5, 1.0
_REACHES = 1.0, 1.5, 2.5  # A card that is missed at one scale is often found at another.

# In seconds of the frames' own time.
_UNKNOWN_AFTER = 0.3  # Until then it may only be blurred.
_UNREADABLE_AFTER = 0.2  # No hand lies so still, so a card has been missed.
_LOST_AFTER = 1.5
_BURIED_WITHIN = 0.6

_REMEMBERED = 16  # frames
_UNTOUCHED, _SAME_PLACE = 0.06, 0.85
_SAME_SIZE = 0.27  # as a logarithm; one picture of a card can pass for a card
_COVERED = 0.5  # of the top card; until then, what is coming is still on its way


@dataclass(frozen=True, eq=False)
class Glance:
    """The pile and what is around it, in one frame."""

    picture: Picture
    origin: Points
    time: float


@dataclass(frozen=True, eq=False)
class Landing:
    card: SeenCard
    frame: Frame  # that shows it
    since: float  # when it was first seen there
    # A card seen there just before, too briefly to be sure that it had been let go of.
    beneath: "Landing | None" = None
    after_a_gap: bool = False  # the pile had been out of sight, or showed what could not be read


class PileFollower:
    """It runs no net while the top card looks the same."""

    def __init__(self, top: SeenCard, motion: Motion) -> None:
        self.top, self.centre, self._motion = top, top.centre, motion
        self.glances: deque[Glance] = deque(maxlen=_REMEMBERED)
        self.is_steady, self.is_lost = True, False
        self._was_unreadable = False
        self._length, self._side = top.length, round(2 * _AROUND * top.length)
        self._looked_at, self._close_looks = -1e9, 0
        self._candidate: Landing | None = None

    def holds(self, card: SeenCard, piles: Sequence["PileFollower"]) -> bool:
        distance = np.linalg.norm(card.centre - self.centre)
        nearest = all(distance <= np.linalg.norm(card.centre - pile.centre) for pile in piles)
        return bool(nearest and distance < _ON_THE_PILE * self.top.length)

    def see(
        self, frame: Frame, reader: CardReader, piles: Sequence["PileFollower"]
    ) -> Landing | None:
        """A new top card, if there is one. `motion` has seen `frame`."""
        origin = np.round(self.centre - self._side / 2)
        crop = _square(frame.picture, origin, self._side)
        self.is_lost |= bool(self.glances) and frame.time - self.glances[-1].time >= _LOST_AFTER
        self.glances.append(Glance(crop, origin, frame.time))
        moved = self._motion.last_moved(self.top.corners)
        if moved > self._looked_at:
            self._close_looks = 0
        elif not self._candidate and (self.is_steady or self._close_looks >= len(_REACHES)):
            self.is_lost |= not self.is_steady and frame.time - moved >= _LOST_AFTER
            return None
        self._looked_at = frame.time
        if not (changed := self.top.share_changed_in(frame.picture)):
            self._rest_on(self.top)
            return None
        self.is_steady = False
        is_still = moved < frame.time
        worth_a_look = is_still or changed > _COVERED
        card = self._read(frame.picture, reader, piles, is_still) if worth_a_look else None
        if card:
            return self._sighted(card, frame)
        self._was_unreadable |= frame.time - moved >= _UNREADABLE_AFTER
        if self._candidate and frame.time - self._candidate.frame.time > _BURIED_WITHIN:
            self._candidate = None
        return None

    def _read(
        self, picture: Picture, reader: CardReader, piles: Sequence["PileFollower"], is_still: bool
    ) -> SeenCard | None:
        """The wider looks are too slow for any frame in which a hand is passing over."""

        def top_of(cards: list[SeenCard]) -> SeenCard | None:
            sized = (c for c in cards if abs(np.log(c.length / self._length)) < _SAME_SIZE)
            return next((c for c in sized if is_top(c, held=1) and self.holds(c, piles)), None)

        card = None
        if not self._close_looks:
            card = top_of(reader.read_pile(picture, self.centre, self._length))
        if not is_still or (card and None not in card.pictures):
            return card
        reach = _REACHES[self._close_looks % len(_REACHES)] * self.top.length
        self._close_looks += 1
        left, top, right, bottom = np.ravel([self.centre - reach, self.centre + reach])
        earlier = [pile.top for pile in piles]
        return top_of(reader.read_frame(picture, (left, top, right, bottom), earlier)) or card

    def _sighted(self, card: SeenCard, frame: Frame) -> Landing | None:
        is_read, before = None not in card.pictures, self._candidate
        if _is_same(card, self.top, frame.picture):
            self._rest_on(card if is_read else replace(self.top, corners=card.corners))
            return None
        landing = Landing(card, frame, frame.time, before, self.is_lost or self._was_unreadable)
        stayed = False
        if before and _may_be_one(card, before.card):
            stayed = overlap(card.corners, before.card.corners) > _SAME_PLACE
            since = before.since if stayed else frame.time
            landing = replace(landing, since=since, beneath=before.beneath)
        let_go = stayed or card.hidden.mean() < _UNTOUCHED
        if not (let_go if is_read else frame.time - landing.since >= _UNKNOWN_AFTER):
            self._candidate = landing
            return None
        self._rest_on(card)
        return landing

    def _rest_on(self, card: SeenCard) -> None:
        if card is not self.top:  # A messy pile wanders.
            self.centre = (self.centre + card.centre) / 2
        self.top, self._candidate, self._was_unreadable = card, None, False
        self.is_steady, self.is_lost = True, False


def is_top(card: SeenCard, held: float = 0.2) -> bool:
    """Whether it lies face up and whole, with less than `held` of it under fingers."""
    whole = all(half.legible for half in card.halves) and card.hidden.mean() < held
    return card.face_up and card.on_top and bool(whole)


def lies_under(landing: Landing, lower: Landing) -> bool:
    """Whether what would stick out of the lower card is still there, as far as can be told."""
    margin = max(3, round(0.06 * lower.card.length))
    out = np.zeros(landing.frame.picture.shape[:2], np.uint8)
    cv2.fillConvexPoly(out, lower.card.corners.round().astype(np.int32), (1,))
    whole, upper = np.count_nonzero(out), landing.card.corners.round().astype(np.int32)
    cv2.fillConvexPoly(out, upper, (0,))
    cv2.polylines(out, [upper], True, (0,), margin)
    if np.count_nonzero(out) < 0.05 * whole:
        return True
    then, now = (one.frame.picture[out.view(bool)].astype(int) for one in (lower, landing))
    return bool(np.mean(np.abs(then - now).max(axis=1) < 30) > 0.45)


def _square(picture: Picture, origin: Points, side: int) -> Picture:
    """Beyond the picture, its edge is repeated."""
    left, top = origin.astype(int).tolist()
    if min(left, top) >= 0 and (part := picture[top:, left:][:side, :side]).size == 3 * side**2:
        return part.copy()
    return cv2.getRectSubPix(picture, (side, side), (origin + (side - 1) / 2).tolist())


def _is_same(card: SeenCard, top: SeenCard, picture: Picture) -> bool:
    """Nudged, or in another light."""
    if None not in card.pictures:
        return set(card.pictures) == set(top.pictures)
    ways = card.corners, np.roll(card.corners, 2, axis=0)
    return any(replace(top, corners=corners).unchanged_in(picture) for corners in ways)


def _may_be_one(card: SeenCard, other: SeenCard) -> bool:
    return len({*card.pictures, *other.pictures} - {None}) <= 2
