"""Finding taught pictures by their SIFT landmarks, where a card's outline could not be made out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.inputs import UNIT

_MOST = 6000  # in one picture
_ALIKE = 0.85  # the cosine of two descriptors
_FEWEST, _FOR_SLANT = 3, 8  # landmarks that must agree on a place, and to tell its perspective


@dataclass(frozen=True, eq=False)
class Landmarks:
    places: Array  # complex: x + iy
    arrows: Array  # complex: the size and direction of each
    descriptors: Array
    size: Array  # of the picture that they are in


def landmarks(picture: Picture, zoom: float, most: int = _MOST) -> Landmarks:
    """Return the SIFT landmarks found at this zoom, placed in the picture's own pixels."""
    size = np.array(picture.shape[1::-1])
    grey = cv2.resize(
        cv2.cvtColor(picture, cv2.COLOR_RGB2GRAY),
        np.maximum(np.round(size * zoom), 8).astype(int).tolist(),
        interpolation=cv2.INTER_AREA if zoom < 1 else cv2.INTER_CUBIC,
    )
    points, found = cv2.SIFT.create(most, 3, 0.012, 12, 1.3).detectAndCompute(grey, None)
    descriptors = np.reshape(found if points else [], (-1, 128)).astype(np.float32)
    return Landmarks(
        np.array([complex(*point.pt) for point in points], complex) / zoom,
        np.array([p.size * np.exp(1j * np.radians(p.angle)) for p in points], complex) / zoom,
        np.sqrt(descriptors / (descriptors.sum(axis=1, keepdims=True) + 1e-6)),
        size,
    )


class Atlas:
    """The landmarks of a whole deck."""

    def __init__(self, pictures: Mapping[int, Sequence[Landmarks]]) -> None:
        sights = [(id, sight) for id, own in pictures.items() for sight in own]
        self._shapes = {id: own[0].size / own[0].size[0] for id, own in pictures.items()}
        self._owners = np.concatenate([np.full(len(s.places), id) for id, s in sights])
        self._places = np.concatenate([s.places / s.size[0] for _, s in sights])
        self._arrows = np.concatenate([s.arrows / s.size[0] for _, s in sights])
        self._descriptors = np.concatenate([s.descriptors for _, s in sights])

    def sightings(self, seen: Landmarks) -> list[Points]:
        """The corners of what may be taught pictures, the best supported first."""
        if not len(seen.places) or not len(self._places):
            return []
        blocks = np.array_split(seen.descriptors, 1 + len(seen.places) // 256)
        nearest = np.concatenate([(block @ self._descriptors.T).argmax(axis=1) for block in blocks])
        alike = (seen.descriptors * self._descriptors[nearest]).sum(axis=1) > _ALIKE
        found: list[tuple[int, Points]] = []
        for id, shape in self._shapes.items():
            here = np.flatnonzero(alike & (self._owners[nearest] == id))[:500]
            there = nearest[here]
            turns = seen.arrows[here] / self._arrows[there]
            found += _agreements(self._places[there], seen.places[here], turns, UNIT * shape)
        return [corners for _, corners in sorted(found, key=lambda each: -each[0])]


def _agreements(
    taught: Array, seen: Array, turns: Array, outline: Points
) -> Iterator[tuple[int, Points]]:
    """Yield each outline on which enough matched landmarks agree, after how many do."""
    apart = taught - taught[:, None]
    missed = np.abs(seen - seen[:, None] - turns[:, None] * apart) / np.abs(turns[:, None])
    agree = (missed < 0.03 + 0.35 * np.abs(apart)) & (np.abs(np.log(turns / turns[:, None])) < 0.5)
    while len(agree) and (party := agree[agree.sum(axis=1).argmax()].copy()).sum() >= _FEWEST:
        agree[party], agree[:, party] = False, False
        source, target = (np.column_stack([z[party].real, z[party].imag]) for z in (taught, seen))
        slack = 0.04 * float(np.abs(turns[party]).mean())
        slanted = party.sum() >= _FOR_SLANT and np.linalg.eigvalsh(np.cov(source.T))[0] > 0.006
        fit = cv2.estimateAffine2D if slanted else cv2.estimateAffinePartial2D
        warp, kept = fit(source, target, ransacReprojThreshold=slack * (1 if slanted else 2))
        if warp is None or np.linalg.det(warp[:, :2]) < 20**2:
            continue
        # One spot can give several landmarks, which prove no more than one does.
        support = len(np.unique(target[kept[:, 0] > 0].round(), axis=0))
        if support >= _FEWEST:
            yield support, outline @ warp[:, :2].T + warp[:, 2]
