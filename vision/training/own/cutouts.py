"""A user's own cards and table, cut out of their photos for the renderer to deal again."""

import io
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Picture, Points
from vision.capture.photos import open_photo
from vision.cards import inputs
from vision.cards.inputs import Lie
from vision.cards.taught import finding
from vision.cards.taught.models import load_card_models
from vision.labels import CardLabels
from vision.render.cards.deals import any_design
from vision.render.cards.designs import HEIGHT, Design, as_card
from vision.render.rng import Rng

_MOST_CUTOUTS = 120


@dataclass(frozen=True)
class Photo:
    picture: Picture
    labels: CardLabels


class CutDeck(Design):
    """A deck whose sides are cut out of photos. They are RGBA if its cards are round."""

    def __init__(
        self, photos: Sequence[Photo], faces: Sequence[Sequence[bytes]], is_round: bool
    ) -> None:
        super().__init__(0)
        self.is_round = is_round
        cards = [
            (photo.picture, _lengthways(card.corners_in(photo.picture)), card)
            for photo in photos
            for card in photo.labels.cards
            if card.lie is not Lie.OVERLAPPED
        ]
        cards = [each for each in cards if is_round and each[2].disc] or cards
        cards = Rng(0).sample(cards, min(len(cards), _MOST_CUTOUTS))
        shape = np.median([np.divide(*inputs.sides(corners)) for _, corners, _ in cards])
        self.width = HEIGHT if is_round else 2 * round(HEIGHT * shape / 2)
        self._backs: list[Picture] = []
        self._faces = [self._fitted(_stacked(pictures)) for pictures in faces]
        for picture, corners, card in cards:
            side = self._fitted(inputs.cut(picture, corners, (self.width, HEIGHT)))
            (self._backs if card.lie is Lie.FACE_DOWN else self._faces).append(side)
        self._faces = self._faces or self._backs

    def any_face(self, rng: Rng) -> Picture:
        return self._spun(rng.choice(self._faces), rng)

    def any_back(self, rng: Rng) -> Picture:
        """Return a back: usually one from a photo, or else a made-up one."""
        if self._backs and rng.chance(0.8):
            return self._spun(rng.choice(self._backs), rng)
        return self._fitted(any_design(self.art, rng).back())

    def _spun(self, side: Picture, rng: Rng) -> Picture:
        if not self.is_round:
            return side
        spin = cv2.getRotationMatrix2D(((HEIGHT - 1) / 2,) * 2, rng.uniform(0, 360), 1)
        return cv2.warpAffine(side, spin, (HEIGHT, HEIGHT))

    def _fitted(self, picture: Picture) -> Picture:
        side = cv2.resize(picture, (self.width, HEIGHT), interpolation=cv2.INTER_AREA)
        if not self.is_round:
            return side
        disc = np.zeros((HEIGHT, HEIGHT), np.uint8)
        cv2.circle(disc, (HEIGHT // 2,) * 2, HEIGHT // 2 - 3, (255,), -1, cv2.LINE_AA)
        return np.dstack([side, disc])


def _lengthways(corners: Points) -> Points:
    width, height = inputs.sides(corners)
    return np.roll(corners, int(width > height), axis=0)


def _stacked(pictures: Sequence[bytes]) -> Picture:
    return as_card([open_photo(io.BytesIO(jpeg), "A taught picture") for jpeg in pictures])


def bare_table(photo: Photo) -> Iterator[Picture]:
    """Yield the largest squares of a photo that hold no card, nor anything that might be one."""
    picture = photo.picture
    if not photo.labels.shows_table or not photo.labels.cards:
        return
    cards = [card.corners_in(picture) for card in photo.labels.cards]
    size = float(np.median([inputs.area(corners) for corners in cards]))
    maybe = (box.corners for box in finding.propose(picture, load_card_models(), finding.THOROUGH))
    free = np.ones(picture.shape[:2], np.uint8)
    for corners in (*cards, *(box for box in maybe if 0.4 < inputs.area(box) / size < 2)):
        middle = corners.mean(axis=0)
        cv2.fillConvexPoly(free, (middle + 1.15 * (corners - middle)).astype(np.int32), (0,))
    free[[0, -1]] = free[:, [0, -1]] = 0
    for _ in range(2):
        _, reach, _, (x, y) = cv2.minMaxLoc(cv2.distanceTransform(free, cv2.DIST_C, 3))
        if (half := int(reach) - 1) < 0.12 * size**0.5:
            return
        free[y - half : y + half, x - half : x + half] = 0
        yield picture[y - half : y + half, x - half : x + half]
