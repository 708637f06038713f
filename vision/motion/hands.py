"""Where arms lie over the table, and from which side each one comes."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import dist

import cv2
import numpy as np

from vision.arrays import Array, Points
from vision.assets import MODELS
from vision.capture.video import Frame
from vision.motion.inputs import HANDS, pair
from vision.motion.light import exposed_like, mask_of
from vision.motion.stillness import Motion
from vision.net import Net

RESTS_IN = 0.1  # seconds, which is one frame

_KEPT_EVERY, _A_REACH, _A_VISIT = 0.6, 0.45, 2.0  # seconds
_SMALLEST, _A_KNOCK = 0.002, 0.25  # of the picture
_AT_THE_EDGE = 13  # pixels; so much may have slid out of view
_STILL_MARKED = 0.4  # of an arm
_SHOULDER = 0.35  # picture widths beyond the edge
_STRAIGHT_IN = 10  # pixels of arm, supposed where too little shows to tell its direction
_SAME_SIDE = 30  # degrees
_ON_IT = 0.6  # of an outline's span, from its centre
_A_HAND = 0.7  # of that span
_MAJORITY = 0.75
_AS_THICK = 0.5  # of an arm at the edge; less is fingers that reach the far side
_REMEMBERED = 400  # arms
_SPECK, _BERTH = (np.ones((side, side), np.uint8) for side in (2, 7))


@dataclass(frozen=True, eq=False)
class Arm:
    time: float
    side: float  # where its shoulder is, in degrees clockwise from the picture's right
    tip: Points  # in the frame
    leads: bool = True  # It reaches farther from its edge than any arm that it touches.

    def is_beside(self, other: "Arm") -> bool:
        return degrees_apart(self.side, other.side) <= _SAME_SIDE


class Hands:
    """Keeps a picture of the table with no arm over it, which a net compares each frame with."""

    def __init__(self, rests_at_most: float) -> None:
        """What lies quite still for `rests_at_most` seconds has become part of the table."""
        self.motion, self._rests_at_most = Motion(), rests_at_most
        self._bare_at = 0.0  # when no arm was last in view
        self._recent: deque[Arm] = deque(maxlen=_REMEMBERED)
        self.table, self._marked_at = self.motion.small, self.motion.stirred
        self._earlier: deque[tuple[float, Array]] = deque(maxlen=3)  # tables, with their times
        # Masks over the small picture.
        self.arms: Array = np.zeros((0, 0), bool)
        self.clear: Array = self.arms  # at rest, and away from any arm

    @property
    def may_be_astray(self) -> bool:
        """Whether so much has stirred since no arm showed that the table itself may be masked."""
        return bool((self.motion.stirred > self._bare_at).mean() > _A_KNOCK)

    def see(self, frame: Frame) -> None:
        if not self.arms.any():
            self._bare_at = self.motion.time
        is_rewound = frame.time < self.motion.time
        self.motion.see(frame)
        small, stirred, time = self.motion.small, self.motion.stirred, self.motion.time
        if is_rewound or stirred.shape != self.arms.shape:
            self.table, self.arms, self._marked_at = small, np.zeros(stirred.shape, bool), stirred
            self._recent.clear()
            self._earlier.extend([(time, small)] * 3)
        if time - self._earlier[-1][0] >= _KEPT_EVERY:
            self._earlier.append((time, self.table))
        moving = cv2.morphologyEx(
            (stirred > time - RESTS_IN).view(np.uint8), cv2.MORPH_OPEN, _SPECK
        )
        if not (moving.any() or self.arms.any()):
            self.table, self.clear = small, ~self.arms
            return
        # An arm of the table's colour makes no stir, and joins the table. A median leaves it out.
        one, two, three = (table for _, table in self._earlier)
        bare = exposed_like(cv2.max(cv2.min(one, two), cv2.min(cv2.max(one, two), three)), small)
        marked = cv2.resize(_net()(pair(bare, small)[None])[0], small.shape[1::-1]) > 0
        self._marked_at = np.where(self.arms, self._marked_at, time)
        # Or a resting hand would be worn away, as each finger that is missed joins the table.
        self.arms = self._real(marked, self.arms & (cv2.dilate(moving, _BERTH) == 0))
        self.clear = cv2.dilate(moving | self.arms, _BERTH) == 0
        self.table = cv2.copyTo(small, self.clear.view(np.uint8), exposed_like(self.table, small))

    def over(self, area: Points) -> float:
        """Return the share of an outline that lies under an arm."""
        if not self.arms.any():
            return 0
        inside = mask_of(area, self.arms, self.motion.zoom)
        return float(self.arms[inside].sum() / max(1, inside.sum()))

    def move_over(self, area: Points) -> bool:
        """Return whether an arm has stirred inside an outline, in the latest frame."""
        stirring = self.arms & (self.motion.stirred == self.motion.time)
        return bool(stirring.any() and stirring[mask_of(area, self.arms, self.motion.zoom)].any())

    def is_at(self, area: Points) -> bool:
        """Return whether a hand is over an outline or just beside it, in the latest frame."""
        return self.over(area) > 0 or self.has_reached(area, self.motion.time)

    def has_reached(self, area: Points, since: float) -> bool:
        return bool(self._reaching(area, since))

    def side_reaching(self, area: Points, since: float, until: float = np.inf) -> float | None:
        """Return the side whose hand has come to an outline, or None if none has, or two have."""
        # A hand of the table's colour is not masked, and then its cuff has to do.
        by_cuff = area + _A_HAND * (area - area.mean(axis=0))
        gaps = self._reaching(area, since, until) or self._reaching(by_cuff, since, until)
        if not gaps:
            return None
        # Had an earlier visit left anything there, it would have been seen in between.
        times = pairwise(sorted(arm.time for arm in gaps))
        came = max((now for then, now in times if now - then > _A_REACH), default=since)
        # Each frame's arm votes, by how near it came, since one frame's mask may be poor.
        votes = {arm: (1 - gap) ** 2 for arm, gap in gaps.items() if arm.time >= came}
        support = {one: sum(votes[arm] for arm in votes if arm.is_beside(one)) for one in votes}
        best = max(votes, key=lambda arm: support[arm] + votes[arm])
        return best.side if support[best] >= _MAJORITY * sum(votes.values()) else None

    def farthest_reaching(self, area: Points, since: float, until: float) -> Arm | None:
        """Return the arm that came to an outline, at full stretch, unless it went on past it."""
        if not (gaps := self._reaching(area, since, until)):
            return None
        nearest = min(gaps, key=gaps.__getitem__)
        outwards = np.cos(np.radians(nearest.side)), np.sin(np.radians(nearest.side))
        # A neighbour's arm, a moment earlier, comes from much the same side.
        since, until = max(since, nearest.time - _A_REACH), min(until, nearest.time + _A_REACH)
        same = (a for a in self._recent if since <= a.time <= until and a.is_beside(nearest))
        farthest = min(same, key=lambda arm: float(arm.tip @ outwards))
        return farthest if gaps.get(farthest, 1) < _ON_IT else None

    def _reaching(self, area: Points, since: float, until: float = np.inf) -> dict[Arm, float]:
        """Return the arms whose tips came near an outline, and how near, as a share of its span."""
        centre = area.mean(axis=0)
        span = 2 * np.linalg.norm(area - centre, axis=1).max()
        arms = (arm for arm in self._recent if since <= arm.time <= until)
        gaps = {arm: gap for arm in arms if (gap := dist(arm.tip, centre) / span) <= 1}
        return {arm: gap for arm, gap in gaps.items() if arm.leads or self._has_led(arm)}

    def _has_led(self, arm: Arm) -> bool:
        """Return whether it came or went by itself, unlike a hand that grazes a second edge."""
        near = (other for other in self._recent if abs(other.time - arm.time) < _A_VISIT)
        return any(other.leads and other.is_beside(arm) for other in near)

    def _real(self, marked: Array, resting: Array) -> Array:
        """Return what is marked, is joined to the picture's edge and has moved lately."""
        count, labels, stats, _ = cv2.connectedComponentsWithStats(
            (marked | resting).view(np.uint8)
        )
        arms, edge = np.zeros(marked.shape, bool), np.ones(marked.shape, bool)
        edge[_AT_THE_EDGE:-_AT_THE_EDGE, _AT_THE_EDGE:-_AT_THE_EDGE] = False
        for number in range(1, count):
            if stats[number, cv2.CC_STAT_AREA] < _SMALLEST * marked.size:
                continue
            part = labels == number
            still_for, age = (
                self.motion.time - np.median(times[part])
                for times in (self.motion.stirred, self._marked_at)
            )
            is_alive = still_for < self._rests_at_most or age < _KEPT_EVERY
            if is_alive and part[edge].any() and marked[part].mean() > _STILL_MARKED:
                arms |= part
                self._recent.extend(self._arms_in(part, edge))
        return arms

    def _arms_in(self, part: Array, edge: Array) -> Iterator[Arm]:
        """Yield an arm for each place where a part leaves the picture, since hands may touch."""
        _, _, stats, entries = cv2.connectedComponentsWithStats((part & edge).view(np.uint8))
        areas = stats[1:, cv2.CC_STAT_AREA]
        entries = entries[1:][areas >= _AS_THICK * areas.max()]
        pixels, size = np.argwhere(part)[::3, ::-1], np.array(part.shape[::-1])
        lengths = np.linalg.norm(pixels[:, None] - entries, axis=2)
        edges = np.hstack([entries, size - entries]).argmin(axis=1)
        leader = np.hstack([pixels, size - pixels]).max(axis=0)[edges].argmax()
        for number, entry in enumerate(entries):
            own = (lengths.argmin(axis=1) == number) * lengths[:, number]
            # The mean of the far third is steadier than a fingertip.
            outwards = entry - pixels[own >= own.max() * 2 / 3].mean(axis=0)
            outwards += _STRAIGHT_IN * (entry - size / 2) / max(1, dist(entry, size / 2))
            outwards *= _SHOULDER * size.max() / max(1, np.linalg.norm(outwards))
            x, y = entry + outwards - size / 2
            side, tip = float(np.degrees(np.arctan2(y, x)) % 360), pixels[own.argmax()]
            yield Arm(self.motion.time, side, tip / self.motion.zoom, bool(number == leader))


def degrees_apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


@cache
def _net() -> Net:
    return Net(MODELS / f"{HANDS}.onnx")
