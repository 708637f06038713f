"""Finding the people in a drawing. Animals, objects and robots are nobody."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
import onnxruntime

from vision.arrays import Array, Picture
from vision.assets import MODELS
from vision.tiles.models import Net

SIDE = 280  # of the net's input
CELLS = 40  # along each side of its output
MOST_PEOPLE = 30
THRESHOLD = 0.4
_MARGIN = 8


@dataclass(frozen=True)
class Figure:
    """Where one person is, usually the face, as shares of the picture's width and height."""

    x: float
    y: float


@dataclass(frozen=True)
class Sighting:
    """The likeliest places for a person in a framed picture, best first."""

    places: Array  # MOST_PEOPLE x (x, y), in pixels
    scores: Array


def find_people(picture: Picture) -> tuple[Figure, ...]:
    """The people in a drawing that lies any way up, from left to right."""
    frame, corner, size = framed(picture)
    sighting = sight(np.concatenate([_net()(view[None]) for view in turned(frame)]))
    shares = np.clip((sighting.places[sighting.scores > THRESHOLD] - corner) / size, 0, 1)
    return tuple(Figure(x, y) for x, y in sorted(shares.round(3).tolist()))


def framed(picture: Picture) -> tuple[Picture, Array, Array]:
    """The picture amid a square of its own edge colour, with its corner and size there."""
    zoom = (SIDE - 2 * _MARGIN) / max(picture.shape[:2])
    width, height = (max(1, round(side * zoom)) for side in picture.shape[1::-1])
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    fitted = cv2.resize(picture, (width, height), interpolation=method)
    edge = np.median(np.concatenate([fitted[0], fitted[-1], fitted[:, 0], fitted[:, -1]]), axis=0)
    frame = np.tile(edge.astype(np.uint8), (SIDE, SIDE, 1))
    left, top = (SIDE - width) // 2, (SIDE - height) // 2
    frame[top : top + height, left : left + width] = fitted
    return frame, np.array([left, top]), np.array([width, height])


def turned(frame: Picture) -> Array:
    return np.stack([np.rot90(frame, turns) for turns in range(4)])


def sight(outputs: Array) -> Sighting:
    """Joins what the net says of the four turns, trusting most those that it thinks upright.

    Turns may mark one person at different points, so they are joined by rank, not by place.
    """
    views = [_peaks(np.rot90(_sigmoid(out[0]), -turns)) for turns, out in enumerate(outputs)]
    trust = 0.1 + _sigmoid(outputs[:, 1].mean(axis=(1, 2)))
    scores = np.average([view.scores for view in views], axis=0, weights=trust)
    return Sighting(views[trust.argmax()].places, scores)


def _peaks(heat: Array) -> Sighting:
    heat = np.ascontiguousarray(heat)
    peaks = np.where(heat == cv2.dilate(heat, np.ones((3, 3), np.uint8)), heat, 0).ravel()
    best = np.argsort(-peaks)[:MOST_PEOPLE]
    cells = np.column_stack([best % CELLS, best // CELLS])
    return Sighting((cells + 0.5) * SIDE / CELLS, peaks[best])


def _sigmoid(logits: Array) -> Array:
    chances: Array = (1 + np.tanh(logits / 2)) / 2
    return chances


@cache
def _net() -> Net:
    onnxruntime.disable_telemetry_events()
    return Net(MODELS / "people.onnx")
