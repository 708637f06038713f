"""Blurring a picture of the table, so that racks and hands cannot be made out."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Picture, Points
from vision.capture.photos import fitted

# The blur's radius, in shares of the picture's longer side: over half of the largest letter, and
# of the largest figure on a card.
_OVER_TILES, _OVER_CARDS = 1 / 48, 1 / 24
_SMALL_RADIUS = 2  # pixels, in the small copy that is blurred
# Around what stays sharp, in shares of its size. A rack may stand right at the board's edge.
_BOARD_MARGIN, _CARD_MARGIN = 0.02, 0.08
_SHORTEST_EDGE = 1 / 12  # of the longer side: no stroke of a letter is as long


def blurred_outside(picture: Picture, outlines: Sequence[Points], of_tiles: bool) -> Picture:
    """Return the picture blurred everywhere but inside the outlines.

    Cards are blurred more than tiles, and lose their colour, which is half of an Uno hand.
    """
    radius = _OVER_TILES if of_tiles else _OVER_CARDS
    small = cv2.GaussianBlur(fitted(picture, round(_SMALL_RADIUS / radius)), (0, 0), _SMALL_RADIUS)
    if not of_tiles:
        small = cv2.cvtColor(cv2.cvtColor(small, cv2.COLOR_RGB2GRAY), cv2.COLOR_GRAY2RGB)
    blurred = cv2.resize(small, picture.shape[1::-1], interpolation=cv2.INTER_CUBIC)
    sharp = np.zeros(picture.shape[:2], np.uint8)
    for outline in outlines:
        margin = (outline - outline.mean(axis=0)) * (_BOARD_MARGIN if of_tiles else _CARD_MARGIN)
        cv2.fillConvexPoly(sharp, np.round(outline + margin).astype(np.int32), (1,))
    return cv2.copyTo(picture, sharp, blurred)


def with_long_edges(blurred: Picture, picture: Picture) -> Picture:
    """Return the blurred picture with the long, straight edges of the sharp one drawn on it.

    They show where a board's squares end, and say nothing of any letter.
    """
    detector = cv2.createLineSegmentDetector(cv2.LSD_REFINE_NONE)
    found = detector.detect(cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY))[0]
    edges = np.zeros((0, 2, 2)) if found is None else found.reshape(-1, 2, 2)
    lengths = np.linalg.norm(edges[:, 0] - edges[:, 1], axis=1)
    long = list(np.round(edges[lengths > _SHORTEST_EDGE * max(picture.shape)]).astype(np.int32))
    drawn = blurred.copy()
    for colour, width in (((0, 0, 0), 2), ((255, 255, 255), 1)):  # to show on any table
        cv2.polylines(drawn, long, False, colour, width, cv2.LINE_AA)
    return drawn
