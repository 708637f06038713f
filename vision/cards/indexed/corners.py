"""The card that each index implies, and which indices belong to one card."""

from dataclasses import dataclass
from functools import cached_property
from math import dist

import cv2
import numpy as np

from vision.arrays import Picture, Points
from vision.cards.indexed import inputs
from vision.cards.indexed.indices import Index, places_of
from vision.cards.indexed.names import Pack
from vision.cards.inputs import UNIT, area, on_card, sides
from vision.net import Net

PLAIN = 0.92  # the support of one index that the namer does not doubt
# How far from where each expects the other two indices of a card may be, as a share of the card.
_ASTRAY, _ASTRAY_IF_ALIKE = 0.1, 0.42
_FITTINGS, _SETTLED = 3, 0.07  # a share of the card by which its corners last moved
_FARTHEST = 12  # index sizes between two on one card


@dataclass(frozen=True, eq=False)
class Corner:
    """An index, and the card that it implies."""

    index: Index
    outline: Points  # starting at the index's corner
    bare: float  # a logit: whether nothing lies on the card

    @property
    def fits(self) -> bool:
        """Whether the index is in that card's corner, and of a likely size for it."""
        (x, y), share = self.spot, self.index.size / sides(self.outline)[1]
        return bool(-0.05 < x < 0.55 and -0.05 < y < 0.35 and 0.07 < share < 0.6)

    @cached_property
    def spot(self) -> tuple[float, float]:
        return self.on_card(self.index)

    def on_card(self, index: Index) -> tuple[float, float]:
        """Return where an index lies on this card, from 0 to 1."""
        across, down = index.centre
        x, y, scale = (a * across + b * down + c for a, b, c in self._to_card)
        return x / (scale or 1e-9), y / (scale or 1e-9)

    def is_opposite(self, other: "Corner") -> bool:
        """Return whether their indices stand opposite ways up, as at the two ends of a card."""
        return (self.index.foot / other.index.foot).real < 0

    @cached_property
    def _to_card(self) -> list[list[float]]:
        """A homography. One point at a time, NumPy is slower than plain arithmetic."""
        return list(cv2.getPerspectiveTransform(self.outline.astype(np.float32), UNIT).tolist())


def corners_of(picture: Picture, indices: list[Index], outliner: Net) -> list[Corner]:
    """Return the indices that prove to be in the corner of a card."""
    guesses = [inputs.usual_outline(index.place, index.right) for index in indices]
    fits = fitted(picture, guesses, outliner)
    corners = []
    for index, guess, fit in zip(indices, guesses, fits, strict=True):
        if (corner := Corner(index, *fit)).fits:
            corners.append(corner)
        elif index.standing > PLAIN:  # In a tight fan there may be no edge to fit to.
            corners.append(Corner(index, guess, -1))
    return corners


def fitted(picture: Picture, guesses: list[Points], outliner: Net) -> list[tuple[Points, float]]:
    """Return each outline fitted to its card, with a logit for whether nothing lies on it."""
    fits, moving = [(guess, 0.0) for guess in guesses], list(range(len(guesses)))
    for _ in range(_FITTINGS):
        if not moving:
            break
        said = outliner(np.array([inputs.cut_card(picture, fits[n][0]) for n in moving]))
        moved = UNIT + np.clip(said[:, :8].reshape(-1, 4, 2), -0.65, 0.6)
        for number, corners, bare in zip(moving, moved, said[:, 8].tolist(), strict=True):
            outline = fits[number][0]
            better = on_card(outline, corners)
            is_sound = cv2.isContourConvex(better) and area(better) > area(guesses[number]) / 10
            fits[number] = better if is_sound else outline, bare
        moving = np.compress(np.abs(said[:, :8]).max(axis=1) > _SETTLED, moving).tolist()
    return fits


def grouped(corners: list[Corner], pack: Pack) -> list[list[Corner]]:
    """Return the corners of each card, joining the best-fitting pairs first."""
    card_of = {corner: [corner] for corner in corners}
    pairs = [(_strain(*pair, pack), *pair) for pair in _alike(corners)]
    for _, first, second in sorted((p for p in pairs if p[0] < 1), key=lambda pair: pair[0]):
        ours, theirs = card_of[first], card_of[second]
        if ours is not theirs and not any(_rivals(a, b, pack) for a in ours for b in theirs):
            ours.extend(theirs)
            card_of |= dict.fromkeys(theirs, ours)
    return list({id(card): card for card in card_of.values()}.values())


def _alike(corners: list[Corner]) -> list[tuple[Corner, Corner]]:
    """Return the pairs whose indices are near each other, parallel, and of a size."""
    centres, feet = (places_of(c.index for c in corners).reshape(-1, 2, 2) @ (1, 1j)).T
    change = np.log(feet / feet[:, None])  # of size, and of direction
    is_near = abs(centres - centres[:, None]) < _FARTHEST * abs(feet[:, None])
    is_alike = (abs(np.sin(change.imag)) < 0.55) & (abs(change.real) < 0.5)
    return [(corners[a], corners[b]) for a, b in np.argwhere(np.triu(is_near & is_alike, 1))]


def _rivals(first: Corner, second: Corner, pack: Pack) -> bool:
    same_side = pack == "uno" or first.index.right == second.index.right
    return same_side and not first.is_opposite(second)


def _strain(first: Corner, second: Corner, pack: Pack) -> float:
    """Return how badly the two fit as corners of one card. Under 1, they could be."""
    one, other = first.index, second.index
    if _rivals(first, second, pack):
        return np.inf
    opposed = first.is_opposite(second)
    is_across = pack == "uno" or (one.right == other.right) == opposed
    astray = []
    for corner, partner in ((first, other), (second, one)):
        x, y = corner.spot
        expected = 1 - x if is_across else x, 1 - y if opposed else y
        astray.append(dist(expected, corner.on_card(partner)))
    if (gap := 0.7 * min(astray) + 0.3 * max(astray)) > _ASTRAY_IF_ALIKE:
        return np.inf
    # Two that are surely different cards are never joined, however neatly they lie.
    agreement = np.exp((one.odds + other.odds) / 2).sum()
    allowed = np.interp(agreement, [0.01, 0.03, 0.6], [0.04, _ASTRAY, _ASTRAY_IF_ALIKE])
    return float(gap / allowed + (2 - one.belief - other.belief) / 2)
