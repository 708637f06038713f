"""The card that each index implies."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.indexed import inputs
from vision.cards.indexed.indices import Index
from vision.cards.inputs import UNIT, area, on_card, sides
from vision.net import Net

PLAIN = 0.92  # the support of one index that the namer does not doubt
_FITTINGS, _SETTLED = 3, 0.07  # a share of the card by which its corners last moved
_AGREED = 0.1  # card lengths between the corners of two outlines
_FROM_OTHER_CORNERS = np.array([(1, 0, 3, 2), (2, 3, 0, 1), (3, 2, 1, 0)])


@dataclass(frozen=True, eq=False)
class Corner:
    """An index, and the card that it implies."""

    index: Index
    outline: Points  # starting at the index's corner
    bare: float  # a logit: whether nothing lies on the card

    @property
    def fits(self) -> bool:
        """Whether the index is in that card's corner, and of a likely size for it."""
        x, y, scale = (self.to_card @ (*self.index.centre, 1)).tolist()
        share = self.index.size / sides(self.outline)[1]
        return bool(
            scale and -0.05 < x / scale < 0.55 and -0.05 < y / scale < 0.35 and 0.07 < share < 0.6
        )

    def is_opposite(self, other: "Corner") -> bool:
        """Return whether their indices stand opposite ways up, as at the two ends of a card."""
        return (self.index.foot / other.index.foot).real < 0

    @cached_property
    def to_card(self) -> Array:
        """The homography from the picture to this card, which runs from 0 to 1."""
        return cv2.getPerspectiveTransform(self.outline.astype(np.float32), UNIT)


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
        is_borne_out = _are_borne_out(np.array([outline for outline, _ in fits]))[moving]
        has_moved = np.abs(said[:, :8]).max(axis=1) > _SETTLED
        moving = np.compress(has_moved & ~is_borne_out, moving).tolist()
    return fits


def _are_borne_out(outlines: Points) -> Array:
    """Return for each whether one that starts from another corner has come to the same card."""
    corners = outlines @ (1, 1j)
    gaps = abs(corners[:, None, None] - corners[:, _FROM_OTHER_CORNERS]).max(axis=3).min(axis=2)
    return np.asarray(gaps.min(axis=1) < _AGREED * abs(corners[:, 0] - corners[:, 3]))
