"""Telling a German jack from an eight, since a B is so like an 8, by the rest of the card."""

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.indexed.names import RANKS, SUITS
from vision.cards.inputs import UNIT, cut, on_card

_MIDDLE = 0.22 + 0.56 * UNIT
_MANY_INKS = 0.26  # more than any of 300 rendered eights, and less than nine in ten jacks
_EIGHT, _JACK = RANKS.index("8"), RANKS.index("J")
_UNLIKELY = -20  # a logarithm of odds


def with_figure_weighed(odds: Array, picture: Picture, outline: Points) -> Array:
    """Return an uncovered card's odds, with an eight that bears a figure made a jack."""
    ranks = odds.reshape(len(RANKS), len(SUITS)).copy()
    if ranks.max(axis=1).argmax() in (_EIGHT, _JACK) and _inkiness(picture, outline) > _MANY_INKS:
        ranks[_JACK] = np.logaddexp(ranks[_JACK], ranks[_EIGHT])
        ranks[_EIGHT] += _UNLIKELY
    return ranks.ravel()


def _inkiness(picture: Picture, outline: Points) -> float:
    """How far the fine detail strays from one ink on paper. Shadows and skin have little."""
    middle = cut(picture, on_card(outline, _MIDDLE), (20, 30)).astype(np.float32)
    detail = (middle - cv2.blur(middle, (5, 5))).reshape(-1, 3)
    first, second, _ = np.linalg.svd(detail, compute_uv=False)
    return float(second / (first + 1))
