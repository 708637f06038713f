"""What the four nets take and give. Training and play both cut their inputs here.

An index's *place* is its centre's x and y, and then the vector from its head to its foot.
"""

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.indexed.names import COLOURED, COLOURS, RANKS, SUITS, WILDS, Pack
from vision.cards.inputs import UNIT, cut

SPOTTER, NAMER, OUTLINER = "face-spotter", "face-namer", "face-outliner"
CHECKER = "face-checker"

# For each cell the spotter gives a logit, the cosine and sine of an index's direction and of
# twice that angle, and the logarithm of its size over `USUAL_SIZE`. Then it gives the same for an
# uncovered card's middle, with its length over `USUAL_LENGTH`.
SPOTTER_CELL, SPOTTER_MULTIPLE = 4, 16
SPOTTER_BIAS = 4  # to take from the logit, so that training starts from "nothing here"
SMALLEST, USUAL_SIZE, LARGEST = 13, 24, 44  # pixels
SHORTEST, USUAL_LENGTH, LONGEST = 40, 60, 90
SPOTTER_FACTS = 6

INDEX_VIEW, _INDEX_PIXELS = (48, 48), 27
_INDEX_CORNERS = (UNIT - 0.5) * INDEX_VIEW / _INDEX_PIXELS
SYMBOLS = (*COLOURED, *WILDS)
KINDS = (None, "standard", "uno", "stranger", "back")
# The namer's answer, whose last rank is the joker. `FIX` corrects the place, and `RIGHT` says that
# the index is in a right corner. The checker's answer ends before those two.
_HEADS = len(KINDS), len(RANKS) + 1, len(SUITS), len(SYMBOLS), len(COLOURS), 4
_ENDS = np.cumsum([0, *_HEADS]).tolist()
KIND, RANK, SUIT, SYMBOL, COLOUR, FIX = map(slice, _ENDS, _ENDS[1:])
RIGHT = _ENDS[-1]

# The outliner gives four corners' offsets from a guess at them, and a logit for "whole".
CARD_VIEW, _CARD_MARGIN = (64, 64), 0.25
_FACE_MARGIN = 0.07  # for the checker
_USUAL_CARD, USUAL_SPOT = np.array([3.5, 5.2]), np.array([0.13, 0.14])  # in index sizes; shares


def kinds_in(said: Array) -> Array:
    """Return the probability of each of `KINDS`, from the namer's or the checker's answer."""
    return np.exp(log_softmax(said[..., KIND]))


def odds_in(said: Array, pack: Pack) -> Array:
    """Return the logarithm of the probability of each of the pack's `READABLE` names."""
    figures, inks = (RANK, SUIT) if pack == "standard" else (SYMBOL, COLOUR)
    odds, inked = log_softmax(said[..., figures]), len(RANKS if pack == "standard" else COLOURED)
    pairs = odds[..., :inked, None] + log_softmax(said[..., None, inks])
    return np.concatenate([pairs.reshape(*said.shape[:-1], -1), odds[..., inked:]], axis=-1)


def log_softmax(logits: Array) -> Array:
    return np.asarray(logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True))


def around(place: Array, offsets: Points) -> Points:
    """Where points fall that are given in index sizes, to the right of it and below it."""
    x, y, across, down = place.tolist()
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
    """Return the index upright."""
    return _whitened(cut(picture, around(place, _INDEX_CORNERS), INDEX_VIEW))


def _whitened(view: Picture) -> Picture:
    """Return the view with the card's white made white: a warm lamp yellows green."""
    white = cv2.blur(view, (3, 3))[5:-5, 5:-5].max(axis=0).max(axis=0).tolist()
    least = max(white) / 4 + 4
    return cv2.transform(view, np.diag([235 / max(level, least) for level in white]))


def usual_outline(place: Array, right: bool) -> Points:
    """A first guess at the card. It starts at the index's corner, and runs along that end."""
    return around(place, (UNIT - USUAL_SPOT) * _USUAL_CARD * (-1 if right else 1, 1))


def outline_about(place: Array) -> Points:
    """A first guess at a card, from its middle and the vector along its length."""
    return around(place, (UNIT - 0.5) * _USUAL_CARD / _USUAL_CARD[1])


def cut_face(picture: Picture, outline: Points) -> Picture:
    return _whitened(cut(picture, outline, CARD_VIEW, _FACE_MARGIN))


def cut_card(picture: Picture, guess: Points) -> Picture:
    return cut(picture, guess, CARD_VIEW, _CARD_MARGIN)
