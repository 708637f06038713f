"""Finding the corner indices in a picture, and naming each."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.assets import MODELS
from vision.cards.indexed import inputs
from vision.cards.indexed.inputs import SPOTTER_CELL, SPOTTER_MULTIPLE
from vision.cards.indexed.names import COLOURED, Pack
from vision.net import Net

_MOST_PIXELS, _FEWEST_PIXELS, _MOST_ZOOM = 1920 * 1080, 700 * 700, 1.5  # for the spotter
_WORTH_A_LOOK, _MOST_LOOKS = 0.12, 300
_MAY_BE, _IS = 0.1, 0.5  # the namer's belief that it has an index, at first sight and at the last
_UNHEARD_OF = -9  # a logarithm of odds
_HALF_TURN = np.array([1, 1, -1, -1])


@dataclass(frozen=True)
class FaceModels:
    spotter: Net
    namer: Net
    outliner: Net


@cache
def load_face_models(folder: Path = MODELS) -> FaceModels:
    names = inputs.SPOTTER, inputs.NAMER, inputs.OUTLINER
    return FaceModels(*(Net(folder / f"{name}.onnx") for name in names))


@dataclass(frozen=True, eq=False)
class Index:
    place: Array
    right: bool  # whether it is in a right-hand corner, as one reads it
    belief: float  # that it is an index at all
    odds: Array  # the logarithm of each name's probability, in the order of `NAMES`

    @property
    def size(self) -> float:
        return float(np.hypot(*self.place[2:]))


def read_indices(picture: Picture, pack: Pack, models: FaceModels) -> list[Index]:
    """Return the indices in a picture, each with the odds of its names.

    Each is looked at twice: where it was spotted, and where the first look puts it.
    """
    kind, spots = inputs.KINDS.index(pack), _spots(picture, models.spotter)
    if not len(spots):
        return []
    places, heat = spots[:, :4], spots[:, 4]
    first = _ask(picture, places, models.namer)
    # The spotter is surer of an index's line than of which end is its head.
    refused = np.flatnonzero((_belief(first, kind) < _IS) & (heat > 2 * _WORTH_A_LOOK))
    if len(refused):
        places = np.vstack([places, places[refused] * _HALF_TURN])
        first = np.vstack([first, _ask(picture, places[len(heat) :], models.namer)])
        heat = np.concatenate([heat, heat[refused]])
    kept = _belief(first, kind) > _MAY_BE
    if not kept.any():
        return []
    first, heat, places = first[kept], heat[kept], _moved(places[kept], first[kept])
    second = _ask(picture, places, models.namer)
    said = (first + 2 * second) / 3
    beliefs = _belief(said, kind) * np.minimum(1, 0.4 + 1.5 * heat)
    found = [
        Index(place, bool(row[inputs.RIGHT] > 0), float(belief), _odds(row, pack, picture, place))
        for place, row, belief in zip(_moved(places, second), said, beliefs, strict=True)
        if belief > _IS
    ]
    distinct: list[Index] = []
    for index in sorted(found, key=lambda index: -index.belief):
        if not any(_same_spot(index.place, other.place, 0.3) for other in distinct):
            distinct.append(index)
    return distinct


def _spots(picture: Picture, spotter: Net) -> Array:
    """Places, each with its heat, from the picture at every size down to one large index."""
    pixels = picture.shape[0] * picture.shape[1]
    zoom = min(
        np.sqrt(_MOST_PIXELS / pixels), np.clip(np.sqrt(_FEWEST_PIXELS / pixels), 1, _MOST_ZOOM)
    )
    spots, level = list[Array](), picture
    while min(picture.shape[:2]) * zoom >= 4 * SPOTTER_MULTIPLE:
        size = (np.array(picture.shape[1::-1]) * zoom / SPOTTER_MULTIPLE).round() * SPOTTER_MULTIPLE
        level = cv2.resize(level, size.astype(int).tolist(), interpolation=_resampling(level, size))
        found = _peaks(spotter(level[None])[0])
        found[:, :2] = (found[:, :2] + 0.5) * picture.shape[1::-1] / size - 0.5
        found[:, 2:4] /= zoom
        spots.extend(found)
        zoom /= 2
    distinct: list[Array] = []
    for spot in sorted(spots, key=lambda spot: -spot[4])[:_MOST_LOOKS]:
        if not any(_same_spot(spot, other, 0.2) for other in distinct):
            distinct.append(spot)
    return np.array(distinct)


def _resampling(picture: Picture, size: Array) -> int:
    return cv2.INTER_AREA if size[0] < 0.45 * picture.shape[1] else cv2.INTER_LINEAR


def _peaks(cells: Array) -> Array:
    heat = 1 / (1 + np.exp(np.minimum(inputs.SPOTTER_BIAS - cells[0], 30)))
    highest = cv2.dilate(heat, np.ones((3, 3), np.uint8))
    rows, cols = np.nonzero((heat == highest) & (heat > _WORTH_A_LOOK))
    cos, sin, cos_twice, sin_twice, growth = cells[1:, rows, cols]
    angle = np.arctan2(sin_twice, cos_twice) / 2
    size = inputs.USUAL_SIZE * np.exp(np.clip(growth, -1, 1))
    size = np.where(cos * np.cos(angle) + sin * np.sin(angle) < 0, -size, size)
    x, y = (np.array([cols, rows]) + 0.5) * SPOTTER_CELL - 0.5
    return np.column_stack([x, y, size * np.cos(angle), size * np.sin(angle), heat[rows, cols]])


def _same_spot(first: Array, second: Array, sizes: float) -> bool:
    size, other = abs(complex(*first[2:4])), abs(complex(*second[2:4]))
    apart = abs(complex(first[0] - second[0], first[1] - second[1]))
    return apart < sizes * max(size, other) and 0.5 < size / other < 2


def _ask(picture: Picture, places: Array, namer: Net) -> Array:
    return namer(np.array([inputs.cut_index(picture, place) for place in places]))


def _moved(places: Array, said: Array) -> Array:
    fixes = np.clip(said[:, inputs.FIX], -0.5, 0.5)
    return np.array([inputs.fixed(*pair) for pair in zip(places, fixes, strict=True)])


def _belief(said: Array, kind: int) -> Array:
    return np.asarray(np.exp(log_softmax(said[:, inputs.KIND])[:, kind]))


def _odds(said: Array, pack: Pack, picture: Picture, place: Array) -> Array:
    if pack == "standard":
        return np.add.outer(log_softmax(said[inputs.RANK]), log_softmax(said[inputs.SUIT])).ravel()
    symbols, colours = log_softmax(said[inputs.SYMBOL]), log_softmax(said[inputs.COLOUR])
    coloured, wild = np.split(symbols, [len(COLOURED)])
    if _is_on_black(inputs.cut_index(picture, place)):  # Only a wild is, however it is lettered.
        coloured = coloured + _UNHEARD_OF
    return log_softmax(np.concatenate([np.add.outer(coloured, colours).ravel(), wild]))


def _is_on_black(view: Picture) -> bool:
    """Whether most of what is not white lettering is both dark and colourless."""
    pixels = view[10:-10, 10:-10].reshape(-1, 3)
    ground = pixels[pixels.min(axis=1) < 110]
    black = (ground.max(axis=1) < 90) & (np.ptp(ground, axis=1) < 24)
    return bool(black.sum() > max(0.6 * len(ground), 0.15 * len(pixels)))


def log_softmax(logits: Array) -> Array:
    return np.asarray(logits - np.logaddexp.reduce(logits, axis=-1, keepdims=True))
