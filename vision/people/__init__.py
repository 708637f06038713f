"""Finding the people in a drawing. Animals, objects and robots are nobody."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.assets import MODELS
from vision.people.download import model_file
from vision.people.owlvit import SIDE, Detections, OwlVit

_LEAST_CHANCE = 0.14
_SURE = 0.35  # Most upright people score more, and few upside down.
_MOST_OVERLAP = 0.7  # of the smaller box
_SAME_HEIGHT = 0.3  # between two boxes' tops, as a share of the taller
_MARGIN = 24


@dataclass(frozen=True)
class Figure:
    """The middle of one person, as shares of the picture's width and height."""

    x: float
    y: float


def find_people(picture: Picture) -> tuple[Figure, ...]:
    """Return the people in a drawing, from left to right. Raises `NoModel` until downloaded."""
    frame, corner, size = _framed(picture)
    phrases, names_a_person = _phrases()
    net = OwlVit(model_file())
    found = net.detect(frame, phrases)
    middles = people_among(found, names_a_person)[:, :2]
    # Only with nobody found: faint upright people can score more upside down, and count wrong.
    if not len(middles) and found.chances.max() < _SURE:
        turned = net.detect(np.rot90(frame, 2), phrases)
        if turned.chances.max() >= _SURE:
            middles = 1 - people_among(turned, names_a_person)[:, :2]
    shares = np.clip((middles * SIDE - corner) / size, 0, 1)
    return tuple(Figure(x, y) for x, y in sorted(shares.round(3).tolist()))


def people_among(found: Detections, names_a_person: Array) -> Array:
    """Return one box for each person: those that no other phrase fits better, less duplicates."""
    chances = found.chances.max(axis=1)
    is_person = names_a_person[found.chances.argmax(axis=1)] & (chances > _LEAST_CHANCE)
    kept = np.empty((0, 4))
    for box in found.boxes[is_person][np.argsort(-chances[is_person])]:
        if not _repeats(box, kept):
            kept = np.vstack([kept, box])
    return kept


def _repeats(box: Array, others: Array) -> bool:
    """Return whether a box shows the same person as one of the others.

    A head lies within its body's box, at the top. A child in front of a parent lies lower.
    """
    corner, corners = box[:2] - box[2:] / 2, others[:, :2] - others[:, 2:] / 2
    shared = np.minimum(corner + box[2:], corners + others[:, 2:]) - np.maximum(corner, corners)
    smaller = np.minimum(box[2:].prod(), others[:, 2:].prod(axis=1))
    overlapping = np.maximum(shared, 0).prod(axis=1) >= _MOST_OVERLAP * smaller
    level = np.abs(corners[:, 1] - corner[1]) <= _SAME_HEIGHT * np.maximum(box[3], others[:, 3])
    return bool((overlapping & level).any())


def _framed(picture: Picture) -> tuple[Picture, Array, Array]:
    """Pad the picture to a square with its edge colour. Also returns its corner and size there."""
    zoom = (SIDE - 2 * _MARGIN) / max(picture.shape[:2])
    width, height = (max(1, round(side * zoom)) for side in picture.shape[1::-1])
    method = cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC
    fitted = cv2.resize(picture, (width, height), interpolation=method)
    edge = np.median(np.concatenate([fitted[0], fitted[-1], fitted[:, 0], fitted[:, -1]]), axis=0)
    frame = np.tile(edge.astype(np.uint8), (SIDE, SIDE, 1))
    left, top = (SIDE - width) // 2, (SIDE - height) // 2
    frame[top : top + height, left : left + width] = fitted
    return frame, np.array([left, top]), np.array([width, height])


@cache
def _phrases() -> tuple[Array, Array]:
    with np.load(MODELS / "people.npz") as stored:
        return stored["vectors"], stored["names_a_person"]
