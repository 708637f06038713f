"""What the three nets take and give. Training and play both cut their inputs here.

An index's *place* is its centre's x and y, and then the vector from its head to its foot.
"""

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.indexed.names import COLOURED, COLOURS, RANKS, SUITS, WILDS
from vision.cards.inputs import UNIT, cut

SPOTTER, NAMER, OUTLINER = "face-spotter", "face-namer", "face-outliner"

# For each cell the spotter gives a logit, the cosine and sine of an index's direction and of
# twice that angle, and the logarithm of its size over `USUAL_SIZE`.
SPOTTER_CELL, SPOTTER_MULTIPLE = 4, 16
SPOTTER_BIAS = 4  # to take from the logit, so that training starts from "nothing here"
SMALLEST, USUAL_SIZE, LARGEST = 13, 24, 44  # pixels

INDEX_VIEW, _INDEX_PIXELS = (48, 48), 27
SYMBOLS = (*COLOURED, *WILDS)
KINDS = (None, "standard", "uno")
# The namer's answer. `FIX` corrects the place, and `RIGHT` says the index is in a right corner.
_ENDS = np.cumsum([0, len(KINDS), len(RANKS), len(SUITS), len(SYMBOLS), len(COLOURS), 4]).tolist()
KIND, RANK, SUIT, SYMBOL, COLOUR, FIX = map(slice, _ENDS, _ENDS[1:])
RIGHT = _ENDS[-1]

# The outliner gives four corners' offsets from a guess at them, and a logit for "whole".
CARD_VIEW, _CARD_MARGIN = (64, 64), 0.25
_USUAL_CARD, _USUAL_SPOT = np.array([3.5, 5.2]), np.array([0.13, 0.14])  # in index sizes; shares


def around(place: Array, offsets: Points) -> Points:
    """Where points fall that are given in index sizes, to the right of it and below it."""
    x, y, across, down = place
    return np.asarray(offsets @ np.array([(down, -across), (across, down)]) + (x, y))


def fixed(place: Array, fix: Array) -> Array:
    """Return the place moved by (x, y) in its own sizes, turned by radians and grown by a log."""
    foot = complex(*place[2:]) * np.exp(complex(fix[3], fix[2]))
    return np.array([*around(place, fix[:2]), foot.real, foot.imag])


def fix_between(start: Array, end: Array) -> Array:
    foot = complex(*start[2:])
    shift = complex(*(end[:2] - start[:2])) / foot * 1j
    change = np.log(complex(*end[2:]) / foot)
    return np.array([shift.real, shift.imag, change.imag, change.real])


def cut_index(picture: Picture, place: Array) -> Picture:
    """Return the index upright, with the card's white made white: a warm lamp yellows green."""
    view = cut(picture, around(place, (UNIT - 0.5) * INDEX_VIEW / _INDEX_PIXELS), INDEX_VIEW)
    white = cv2.blur(view, (3, 3))[5:-5, 5:-5].max(axis=0).max(axis=0)
    return cv2.transform(view, np.diag(235 / np.maximum(white, white.max() / 4 + 4)))


def usual_outline(place: Array, right: bool) -> Points:
    """A first guess at the card. It starts at the index's corner, and runs along that end."""
    return around(place, (UNIT - _USUAL_SPOT) * _USUAL_CARD * (-1 if right else 1, 1))


def cut_card(picture: Picture, guess: Points) -> Picture:
    return cut(picture, guess, CARD_VIEW, _CARD_MARGIN)
