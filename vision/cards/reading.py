"""From a picture to the cards in it, each with its pictures named."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards import finding, inputs
from vision.cards.finding import LIVE, THOROUGH, Outline, Region
from vision.cards.models import CardModels
from vision.cards.naming import Gallery, Naming

_LEGIBLE = 0.4  # at most this much of a picture covered
_GLIMPSE, _CHANGED = (24, 32), 0.55


@dataclass(frozen=True)
class Half:
    """One picture's part of a card: all of it, in a deck with one picture a card."""

    picture: int | None  # None if it is unknown, covered or face down
    sureness: float
    covered: float
    corners: Points = field(compare=False, repr=False)

    @property
    def legible(self) -> bool:
        return self.covered < _LEGIBLE


@dataclass(frozen=True, eq=False)
class SeenCard(Outline):
    halves: tuple[Half, ...]  # the first is at the end with the first two corners
    glimpse: Array = field(repr=False)

    @property
    def pictures(self) -> tuple[int | None, ...]:
        return tuple(half.picture for half in self.halves)

    def unchanged_in(self, picture: Picture) -> bool:
        """Whether a later frame shows the same here, whatever its exposure. It runs no net."""
        change = np.abs(_glimpse(picture, self.corners) - self.glimpse).mean(axis=2)
        return bool(cv2.blur(change, (4, 4)).max() < _CHANGED)


class CardReader:
    """Keeps nothing between calls, so threads may share one."""

    def __init__(self, gallery: Gallery, models: CardModels) -> None:
        self._gallery, self._models = gallery, models

    def read_photo(self, picture: Picture) -> list[SeenCard]:
        """Looks for cards of every size, which takes a few times as long as `read_frame`."""
        found = finding.find_cards(picture, self._models, THOROUGH)
        return [self._named(picture, outline) for outline in found]

    def read_frame(
        self, picture: Picture, region: Region | None = None, earlier: Sequence[SeenCard] = ()
    ) -> list[SeenCard]:
        """The cards whose middles are in the region, placed in the whole picture's pixels.

        A card of `earlier` that is found again unchanged comes back as the same object, at no cost.
        """
        boxes, kept = finding.propose(picture, self._models, LIVE, region), []
        for card in earlier:
            same = [box for box in boxes if inputs.overlap(box.corners, card.corners) > 0.6]
            if same and card.unchanged_in(picture):
                kept.append(card)
                boxes = [box for box in boxes if box not in same]
        found = finding.showing([*kept, *finding.outlines(picture, boxes, self._models)])
        left, top, right, bottom = region or (0, 0, *picture.shape[1::-1])
        return [
            outline if isinstance(outline, SeenCard) else self._named(picture, outline)
            for outline in found
            if left <= outline.centre[0] < right and top <= outline.centre[1] < bottom
        ]

    def _named(self, picture: Picture, outline: Outline) -> SeenCard:
        count = self._gallery.pictures_per_card
        cover = np.minimum(1, (outline.under + outline.hidden).reshape(count, -1).mean(axis=1))
        halves = []
        for corners, covered in zip(inputs.panels(outline.corners, count), cover, strict=True):
            naming = Naming()
            if covered < _LEGIBLE:
                naming = self._gallery.name(inputs.cut_view(picture, corners))
            halves.append(Half(naming.picture, naming.sureness, float(covered), corners))
        if count == 2 and halves[0].picture == halves[1].picture:  # No card shows a picture twice.
            weaker = int(halves[1].sureness < halves[0].sureness)
            halves[weaker] = replace(halves[weaker], picture=None, sureness=0)
        # A plain face can pass for a back, but a taught picture settles it.
        face_up = outline.face_up or any(half.picture is not None for half in halves)
        return SeenCard(
            outline.corners,
            face_up,
            outline.under,
            outline.hidden,
            outline.sureness,
            tuple(halves),
            _glimpse(picture, outline.corners),
        )


def _glimpse(picture: Picture, corners: Points) -> Array:
    small = inputs.cut(picture, corners, _GLIMPSE).astype(np.float32)
    small -= small.mean(axis=(0, 1))
    return np.asarray(small / (small.std() + 6))
