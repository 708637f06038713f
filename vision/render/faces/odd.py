"""Deals of a pack that was taught from photos. Whatever is in a card's corners is its index."""

from collections.abc import Iterator, Mapping, Sequence

import cv2
import numpy as np

from vision.arrays import Picture
from vision.cards.indexed.inputs import USUAL_SPOT
from vision.render.cards.art import Art
from vision.render.faces.deals import ALL_NAMES, Deal, deal_from, of_no_pack
from vision.render.faces.printing import HEIGHT, Printed
from vision.render.rng import Rng

_INDEX = np.array([0.19, 0.11, 0.19]) * HEIGHT  # its size, and the width and height that must show
_OF_NO_PACK, _HANDS = 0.08, 0.15


class OddPack:
    def __init__(self, cards: Mapping[str, Sequence[Picture]]) -> None:
        """`cards` has the snapshots of each name, any way up."""
        self._sides = {
            ALL_NAMES.index(name): [_printed(picture) for picture in pictures]
            for name, pictures in cards.items()
        }

    def deal(self, rng: Rng) -> Deal:
        return deal_from(self._shuffled(rng), Art(), rng, is_hand=rng.chance(_HANDS))

    def _shuffled(self, rng: Rng) -> Iterator[tuple[int, Printed]]:
        while True:
            for number in rng.sample(list(self._sides), len(self._sides)):
                if rng.chance(_OF_NO_PACK):
                    yield of_no_pack(Art(), rng)
                yield number, rng.choice(self._sides[number])


def _printed(picture: Picture) -> Printed:
    upright = np.rot90(picture, picture.shape[1] > len(picture))
    # A snapshot has the shape that the camera saw, and packs differ less than cameras do.
    width = round(HEIGHT * np.clip(upright.shape[1] / len(upright), 0.55, 0.72))
    x, y = USUAL_SPOT * (width, HEIGHT)
    return Printed.of(cv2.resize(upright, (width, HEIGHT)), [(x, y, *_INDEX)])
