"""Reading a series from picture to picture: its cards overlap by half, and hide their own edges."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from vision.arrays import Picture, Points
from vision.cards import inputs
from vision.cards.taught import finding
from vision.cards.taught.finding import Outline
from vision.cards.taught.models import CardModels
from vision.cards.taught.naming import Gallery, Naming
from vision.cards.taught.search import joined

_LONGEST = 40  # pictures
_COVERED, _PLAIN_LEAN = 0.3, 0.6


def chain(picture: Picture, gallery: Gallery, start: Sequence[Naming]) -> list[Naming]:
    """These pictures, with all that lie in line with them, end to end."""
    before, after = (
        list(_onwards(picture, gallery, start[at], step)) for at, step in ((0, -1), (-1, 1))
    )
    return [*reversed(before), *start, *after]


def _onwards(picture: Picture, gallery: Gallery, last: Naming, step: int) -> Iterator[Naming]:
    for _ in range(_LONGEST):
        found = gallery.name(picture, inputs.on_card(last.corners, inputs.UNIT + (0, step)))
        if joined(*(last, found)[::step]) is None:
            return
        yield (last := found)


@dataclass(frozen=True, eq=False)
class Series:
    pictures: Sequence[Naming]
    cards: Sequence[Points]  # the corners of each
    lean: float  # above 0 if the last card seems to lie on top, and below if the first does

    @property
    def heading(self) -> Points:
        along = self.pictures[-1].corners.mean(axis=0) - self.pictures[0].corners.mean(axis=0)
        return np.asarray(along / np.linalg.norm(along))

    def laid(self, table: Sequence["Series"]) -> Iterator[tuple[Outline, tuple[Naming, Naming]]]:
        """Yield each card's outline, and the namings of its two halves.

        Which end is on top is hard to see, but series side by side mostly grow the same way.
        """
        shared = sum(other.lean * float(other.heading @ self.heading) for other in table)
        lean = self.lean if abs(self.lean) > _PLAIN_LEAN else shared
        top = len(self.cards) - 1 if lean > 0 else 0
        for place, (upper, lower) in enumerate(pairwise(self.pictures)):
            cover = np.repeat([float(place > top), float(place < top)], 2)
            sureness = min(upper.sureness, lower.sureness)
            yield (
                Outline(self.cards[place], True, cover, np.zeros(4), sureness),
                (Naming() if place > top else upper, Naming() if place < top else lower),
            )


def as_series(picture: Picture, pictures: Sequence[Naming], models: CardModels) -> Series | None:
    """Return the series that a chain makes, or None if it is only whole cards that touch."""
    cards = [corners for pair in pairwise(pictures) if (corners := joined(*pair)) is not None]
    if len(cards) < max(2, len(pictures) - 1):
        return None
    head, foot = (finding.halves_under(picture, cards[end], models) for end in (0, -1))
    # One end of a series has its inner half covered.
    if len(cards) % 2 and max(head[1], foot[0]) < _COVERED:
        return None
    return Series(pictures, cards, float(head @ (0.5, 1) - foot @ (1, 0.5)))
