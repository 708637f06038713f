"""Telling a hand, which holds a turn open, from a mug, which must not."""

from collections.abc import Collection
from dataclasses import replace

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points, Square
from vision.capture.video import Frame
from vision.motion.hands import Hands
from vision.tiles.aim import HAND_SQUARES
from vision.tiles.crosswords import beside, joined, mask_of
from vision.tiles.inputs import AT_BLANK, AT_EMPTY, Content
from vision.tiles.reading import SURE, Reading

# Seconds for which something must stay just where it is, before play goes on around it.
_DOUBTFUL_WAIT, ARM_WAIT = 15, 60
_LARGEST_THING = 60  # squares: a tall mug, from a low camera
_SAME_PLACE = 0.7  # overlap
_UNDER_AN_ARM = 0.5  # of a square
_BULKY = 4  # squares
_A_FINGER = 4  # squares long
_AROUND = np.ones((3, 3), np.uint8)


class Cover:
    """For one view of one game."""

    def __init__(self, hands: Hands) -> None:
        self._hands = hands
        self._was_clear = False  # so that whatever is there now was seen to come
        self._things: set[Square] = set()
        self._waiting: set[Square] = set()
        self._since: float | None = None
        self._hover_began = np.inf

    def has_hand(self, frame: Frame, reading: Reading, played: Collection[Square]) -> bool:
        """Whether something may be laying or hiding this turn's tiles."""
        found = reading.survey
        old, things = (
            mask_of(squares, reading.origin, found) for squares in (played, self._things)
        )
        things = _grown(things) & found.hidden
        fresh, new = found.hidden & ~things, (reading.occupied > 0.5) & reading.visible & ~old
        wait = self._wait_for(frame.picture, reading, fresh, old)
        if not self._hovers_by(reading, new):
            self._hover_began = np.inf
        elif not wait:
            self._hover_began = min(self._hover_began, frame.time)
            if frame.time - self._hover_began < _DOUBTFUL_WAIT:
                return True
        if self._has_stayed(_squares(fresh, reading), frame.time) < wait:
            return True
        if fresh.sum() >= HAND_SQUARES:
            things |= fresh
        self._since, self._was_clear = None, True
        # What was found once stays the measure, so that a hand cannot creep in by way of it.
        self._things = (
            _squares(things, reading) if fresh.any() or not things.any() else self._things
        )
        return bool((beside(new) & things & ~old).any())

    def _wait_for(self, picture: Picture, reading: Reading, fresh: Array, old: Array) -> float:
        if fresh.sum() > _LARGEST_THING:
            return np.inf
        quads = reading.grid.quads[fresh]
        if any(self._hands.over(quad) > _UNDER_AN_ARM for quad in quads):
            return ARM_WAIT
        if len(quads) < HAND_SQUARES:
            return 0
        at_edge = fresh.sum() > fresh[1:-1, 1:-1].sum()
        is_no_hand = self._was_clear or not _may_be_skin(picture, reading.grid.centres[fresh])
        return 0 if at_edge and not (fresh & old).any() and is_no_hand else _DOUBTFUL_WAIT

    def _hovers_by(self, reading: Reading, tiles: Array) -> bool:
        """Return whether a hand is within a finger's length of these tiles."""
        if self._hands.may_be_astray:
            return False
        grid = reading.grid
        return any(self._hands.over(grid.around(at, _A_FINGER)) for at in grid.centres[tiles])

    def _has_stayed(self, squares: set[Square], now: float) -> float:
        shared, either = squares & self._waiting, squares | self._waiting
        if self._since is None or len(shared) < _SAME_PLACE * len(either) - 1:
            self._waiting, self._since = squares, now
        return now - self._since


def with_rims_hidden(reading: Reading) -> Reading:
    """Return the reading with the rim of each hand or mug marked as hidden.

    The nets can take part of a mug or a hand for table, and its rim or a nail for a tile.
    """
    found = reading.survey
    parts: Array = cv2.connectedComponents(found.hidden.astype(np.uint8))[1]
    bulky = found.hidden & (np.bincount(parts.ravel())[parts] >= _BULKY)
    if not bulky.any():
        return reading
    near, tiles = _grown(bulky), (reading.occupied > 0.5) & found.visible
    clear = tiles & (reading.odds[..., :AT_BLANK].max(axis=-1) > SURE)
    groups = cv2.connectedComponents(clear.astype(np.uint8), connectivity=4)[1]
    real = (tiles & ~near) | (clear & (np.bincount(groups.ravel())[groups] > 1))
    strays = tiles & ~joined(tiles, real) if real.any() else tiles
    hidden = near & found.in_view & (strays | (found.content[..., Content.OUTSIDE] > 0.5))
    content, odds = found.content.copy(), reading.odds.copy()
    content[hidden] = np.eye(len(Content))[Content.HIDDEN]
    odds[hidden] = np.eye(odds.shape[-1])[AT_EMPTY]
    return replace(reading, survey=replace(found, content=content), odds=odds)


def _may_be_skin(picture: Picture, spots: Points) -> bool:
    """Generous, since skin and lamps come in many colours; but none is blue or green."""
    x, y = np.clip(spots, 0, np.array(picture.shape[1::-1]) - 1).astype(int).T
    red, green, blue = picture[y, x].T
    return bool(np.mean((red >= green) & (red > blue)) > 0.2)


def _grown(mask: Array) -> Array:
    return cv2.dilate(mask.astype(np.uint8), _AROUND) > 0


def _squares(mask: Array, reading: Reading) -> set[Square]:
    return {(row, col) for row, col in (np.argwhere(mask) + reading.origin).tolist()}
