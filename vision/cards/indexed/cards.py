"""Cards as their indices mark them out, and which of those are real."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from statistics import fmean

import numpy as np

from vision.arrays import Points
from vision.cards.indexed.corners import PLAIN, Corner
from vision.cards.indexed.grouping import grouped
from vision.cards.indexed.names import Pack
from vision.cards.inputs import area, overlap, shared_area
from vision.cards.seen import is_inside

_ENOUGH, _BORNE_OUT, _BEYOND_DOUBT = 0.6, 1.6, 1.85  # a card's support
_SIZE_RATIO = 1.7  # between the indices of neighbouring cards


@dataclass(frozen=True, eq=False)
class Card:
    corners: Sequence[Corner]

    @cached_property
    def outline(self) -> Points:
        """The mean of what its indices imply, clockwise from the top left as the first is read."""
        outlines = []
        for corner in self.corners:
            outline = corner.outline[[1, 0, 3, 2]] if corner.index.right else corner.outline
            outlines.append(
                outline[[2, 3, 0, 1]] if corner.is_opposite(self.corners[0]) else outline
            )
        overlaps = np.eye(len(outlines))
        for one, other in combinations(range(len(outlines)), 2):
            overlaps[one, other] = overlaps[other, one] = overlap(outlines[one], outlines[other])
        agreeing = overlaps[overlaps.sum(axis=1).argmax()] > 0.6
        return np.asarray(np.array(outlines)[agreeing].mean(axis=0))

    @cached_property
    def centres(self) -> Points:
        """Those of its indices."""
        return np.array([corner.index.centre for corner in self.corners])

    @cached_property
    def support(self) -> float:
        """The evidence that it is there: up to 1 for each of its two best indices."""
        return sum(sorted(corner.index.belief**3 for corner in self.corners)[-2:])

    @cached_property
    def standing(self) -> float:
        """Its support, less for a vague name."""
        return min(sum(sorted(c.index.standing for c in self.corners)[-2:]), _BEYOND_DOUBT)

    @cached_property
    def index_size(self) -> float:
        return max(self.corners, key=lambda corner: corner.index.belief).index.size

    @cached_property
    def bareness(self) -> float:
        """A logit: whether nothing lies on it."""
        return fmean(corner.bare for corner in self.corners)

    @property
    def lies_open(self) -> bool:
        """Whether two indices bear it out, and nothing seems to lie on it."""
        return self.support > _BORNE_OUT and self.bareness > 1

    def is_whole_among(self, others: Sequence["Card"]) -> bool:
        for other in (other for other in others if other is not self):
            if not (shared := shared_area(self.outline, other.outline)):
                continue
            is_above = len(other.corners) > 1 and other.bareness > self.bareness
            if is_inside(self.outline, other.centres) or (
                is_above and shared > 0.25 * area(self.outline)
            ):
                return False
        shows_both_ends = any(map(self.corners[0].is_opposite, self.corners))
        return self.bareness > (-1 if shows_both_ends else 1)


def cards_of(corners: list[Corner], pack: Pack) -> list[Card]:
    """Return the cards that are not something printed on another card, the surest first.

    A pip, a robe or some small print can pass for an index. The surest cards judge the rest.
    """
    real: list[Card] = []
    # Of those beyond doubt, the larger judges: a card's small print is the likelier fake.
    for card in sorted(
        map(Card, grouped(corners, pack)), key=lambda c: (-c.standing, -c.index_size)
    ):
        doubted = any(_rules_out(other, card) for other in real)
        if real and card.support < _BORNE_OUT:
            doubted |= all(_differ_in_size(card, other) for other in real)
        if card.support > _ENOUGH and not doubted:
            real.append(card)
    return real


def _rules_out(surer: Card, card: Card) -> bool:
    is_weaker = surer.lies_open and card.support < PLAIN
    return (is_weaker or _differ_in_size(card, surer)) and is_inside(surer.outline, card.centres)


def _differ_in_size(first: Card, second: Card) -> bool:
    return not 1 / _SIZE_RATIO < first.index_size / second.index_size < _SIZE_RATIO
