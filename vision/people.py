"""Finding the people in a drawing, and which way up it is. Animals and robots are nobody."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.assets import MODELS
from vision.net import Net

MODEL = "people.onnx.gz"
PATCH = 14  # pixels
# The net's maps, with a value for each cell, which is a quarter of a patch. The sides are the logs
# of the distances, in cells, to the left, top, right and bottom of a person. The turns are a logit
# for each number of quarter turns anticlockwise by which the picture lies off upright, and are the
# same in every cell.
PERSON, SIDES, TURNS = 0, slice(1, 5), slice(5, 9)

_PATCHES, _FEWEST = 224, 6  # in all, and along one side
_SMOOTHING, _LEAST_CHANCE = 0.7, 0.55  # the first in cells
_MOST_OVERLAP = 0.6  # of the smaller box


@dataclass(frozen=True)
class Figure:
    """The middle of one person, as shares of the picture's width and height."""

    x: float
    y: float


def find_people(picture: Picture) -> tuple[Figure, ...]:
    """Return the people in a drawing, from left to right."""
    return figures_in(_maps(picture))


def upright_odds(picture: Picture) -> float:
    """Return the log odds that a drawing is upright, and not upside down."""
    upright, _, upside_down, _ = _maps(picture)[TURNS, 0, 0]
    return float(upright - upside_down)


def quarter_turns(picture: Picture) -> int:
    """Return the quarter turns anticlockwise by which a drawing seems to lie off upright."""
    # The backbone was trained to ignore mirrors, so it cannot tell a left turn from a right.
    plain, turned = (_maps(np.rot90(picture, -turns))[TURNS, 0, 0] for turns in (0, 1))
    return int(np.argmax([plain[0], turned[0], plain[2], turned[2]]))


def figures_in(maps: Array) -> tuple[Figure, ...]:
    maps = np.array([cv2.GaussianBlur(one, (0, 0), _SMOOTHING) for one in maps[: SIDES.stop]])
    chances = 1 / (1 + np.exp(-maps[PERSON]))
    is_peak = chances == cv2.dilate(chances, np.ones((3, 3), np.uint8))
    rows, cols = np.nonzero(is_peak & (chances > _LEAST_CHANCE))
    cells, sides = np.column_stack([cols, rows]) + 0.5, np.exp(maps[SIDES, rows, cols].T)
    boxes, kept = np.hstack([cells - sides[:, :2], cells + sides[:, 2:]]), np.empty((0, 4))
    for box in boxes[np.argsort(-chances[rows, cols])]:
        if not repeats(box, kept):
            kept = np.vstack([kept, box])
    middles = np.clip((kept[:, :2] + kept[:, 2:]) / 2 / chances.shape[::-1], 0, 1)
    return tuple(Figure(x, y) for x, y in sorted(middles.round(3).tolist()))


def repeats(box: Array, others: Array) -> bool:
    """Return whether a box, as left, top, right and bottom, shows one of the others' people."""
    shared = np.minimum(box[2:], others[:, 2:]) - np.maximum(box[:2], others[:, :2])
    smaller = np.minimum((box[2:] - box[:2]).prod(), (others[:, 2:] - others[:, :2]).prod(axis=1))
    return bool((np.maximum(shared, 0).prod(axis=1) > _MOST_OVERLAP * smaller).any())


def fitted(picture: Picture) -> Picture:
    """Resize to whole patches, as many whatever the shape, so that a row of people is not lost."""
    shape = np.sqrt(_PATCHES * picture.shape[0] / picture.shape[1])
    rows = int(np.clip(round(shape), _FEWEST, _PATCHES // _FEWEST))
    size = _PATCHES // rows * PATCH, rows * PATCH
    method = cv2.INTER_AREA if size[0] < picture.shape[1] else cv2.INTER_CUBIC
    return cv2.resize(np.ascontiguousarray(picture), size, interpolation=method)


def _maps(picture: Picture) -> Array:
    maps: Array = load_counter()(fitted(picture)[None])[0]
    return maps


@cache
def load_counter() -> Net:
    return Net(MODELS / MODEL)
