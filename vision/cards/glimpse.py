"""A small picture of one card, by which to tell with no net whether it still lies there."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.inputs import cut, on_card, within
from vision.motion.hands import RESTS_IN, Hands
from vision.motion.light import differs, lit_like

_SIZE = 64, 96
_SPOTS = np.dstack(np.meshgrid(*[(np.arange(side) + 0.5) / side for side in _SIZE]))
_WHITE, _MOST_GAIN = 200, 12  # Every glimpse is made as bright, so that one threshold serves.
_INDEX_SPAN = 0.13, 0.11  # of the card, either way from an index's centre
_WAYS = np.array(
    [[[1, -1], [0, 0]], [[1, 0], [-1, 0]], [[0.7, 0], [0, -0.7]], [[0, 0.7], [-0.7, 0]]]
)
_FAINT = 0.6  # of the card's contrast; a fainter edge may be noise
SOFTER = 0.85  # of the sharpness that it had
_A_TRACE = 0.4
_UNDER_AN_ARM = 0.12  # of a card


@dataclass(frozen=True, eq=False)
class Glimpse:
    outline: Points
    pixels: Array
    shown: Array  # a mask of what no arm hides

    @cached_property
    def sharpness(self) -> float:
        """The share of its contrast that an edge gains in a pixel, the softest way."""
        grey = cv2.cvtColor(self.pixels, cv2.COLOR_RGB2GRAY)
        # The card's own edges are left out.
        mask = cv2.erode(self.shown.view(np.uint8), _block(15), borderValue=(0,))
        steps = (cv2.blur(np.abs(cv2.filter2D(grey, -1, way)), (2, 2)) for way in _WAYS)
        # Each edge has its own contrast, or red ink beside black would seem blurred.
        contrast = cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, _block(11))
        contrast = np.maximum(contrast, _FAINT * cv2.minMaxLoc(contrast, mask)[1]) + 1
        return min(cv2.minMaxLoc(cv2.divide(step, contrast), mask)[1] for step in steps)

    def changes(self, later: "Glimpse") -> Array:
        """Return where a later glimpse differs, other than by light, focus or arms."""
        shown = self.shown & later.shown
        now = cv2.copyTo(later.pixels, shown.view(np.uint8), self.pixels.copy())
        changed = _differing(now, self.pixels)
        is_softer = changed.any() and later.sharpness < SOFTER * self.sharpness
        # A blur leaves a trace of the ink. A bare table, once it is made as bright, has none.
        if is_softer and _correlation(now, self.pixels) > _A_TRACE:
            softer = (_differing(now, cv2.GaussianBlur(self.pixels, (0, 0), n)) for n in (1, 2, 3))
            changed = min(changed, *softer, key=np.count_nonzero)
        return np.asarray(changed & shown)

    def around(self, point: Points) -> Array:
        """Return a mask of the index that has its centre at a point of the picture."""
        return np.asarray((np.abs(_SPOTS - within(self.outline, point)) < _INDEX_SPAN).all(axis=2))

    def outside(self, outlines: Iterable[Points]) -> Array:
        """Return a mask of what shows beside these cards and their shadows."""
        covered = np.zeros(_SIZE[::-1], np.uint8)
        for outline in outlines:
            corners = np.clip(within(self.outline, outline), -9, 9) * _SIZE
            cv2.fillConvexPoly(covered, corners.astype(np.int32), (1,))
        return np.asarray(self.shown & (cv2.dilate(covered, _block(5)) == 0))


@dataclass(frozen=True, eq=False)
class View:
    """One picture of the table. In a photo, all is at rest and no arm is known."""

    picture: Picture
    time: float = np.nan
    hands: Hands | None = None

    def is_still(self, area: Points) -> bool:
        return not self.hands or self.hands.motion.last_moved(area) <= self.time - RESTS_IN

    def lies_open(self, area: Points) -> bool:
        return self.is_still(area) and not (self.hands and self.hands.over(area) > _UNDER_AN_ARM)

    def glimpse(self, outline: Points) -> Glimpse:
        pixels, shown = cut(self.picture, outline, _SIZE), np.ones(_SIZE[::-1], bool)
        if self.hands and self.hands.arms.any():
            spots = on_card(outline * self.hands.motion.zoom, _SPOTS)
            arms = cv2.remap(self.hands.arms.view(np.uint8), spots, None, cv2.INTER_NEAREST)
            shown = cv2.dilate(arms, _block(9)) == 0
        white = max(_WHITE / _MOST_GAIN, np.percentile(pixels[::4, ::4], 95))
        return Glimpse(outline, pixels * np.float32(_WHITE / white), shown)


def _differing(now: Array, before: Array) -> Array:
    changed = differs(now, lit_like(before, now)).view(np.uint8)
    # A stroke of ink is thin, but longer than a speck of noise.
    return np.asarray(changed & (cv2.boxFilter(changed, -1, (5, 5), normalize=False) > 4), bool)


def _correlation(now: Array, before: Array) -> float:
    """Return how alike their coarse markings are, from -1 to 1."""
    greys = (cv2.cvtColor(one, cv2.COLOR_RGB2GRAY) for one in (now, before))
    first, second = (cv2.blur(grey, (5, 5)) - cv2.blur(grey, (21, 21)) for grey in greys)
    return float(cv2.matchTemplate(first, second, cv2.TM_CCOEFF_NORMED)[0, 0])


def _block(side: int) -> Array:
    return np.ones((side, side), np.uint8)
