"""Which indices belong to one card. Each array here has an entry for every pair of them."""

import numpy as np

from vision.arrays import Array
from vision.cards.indexed.corners import Corner
from vision.cards.indexed.indices import places_of
from vision.cards.indexed.names import Pack

# How far from where each expects the other two indices of a card may be, as a share of the card.
_ASTRAY, _ASTRAY_IF_ALIKE = 0.1, 0.42
_FARTHEST = 12  # index sizes between two on one card


def grouped(corners: list[Corner], pack: Pack) -> list[list[Corner]]:
    """Return the corners of each card, joining the best-fitting pairs first."""
    if not corners:
        return []
    centres, feet = (places_of(c.index for c in corners).reshape(-1, 2, 2) @ (1, 1j)).T
    right = np.array([corner.index.right for corner in corners])
    is_opposite = (feet / feet[:, None]).real < 0
    is_same_side = (right == right[:, None]) | (pack == "uno")
    are_rivals = is_same_side & ~is_opposite
    strain = _strain(corners, _gaps(corners, is_same_side == is_opposite, is_opposite))
    pairs = np.argwhere(np.triu(_are_alike(centres, feet) & ~are_rivals & (strain < 1), 1))
    card_of = {number: [number] for number in range(len(corners))}
    for first, second in pairs[np.argsort(strain[*pairs.T], kind="stable")].tolist():
        ours, theirs = card_of[first], card_of[second]
        if ours is not theirs and not any(are_rivals[a, b] for a in ours for b in theirs):
            ours.extend(theirs)
            card_of |= dict.fromkeys(theirs, ours)
    return [[corners[n] for n in card] for card in {c[0]: c for c in card_of.values()}.values()]


def _are_alike(centres: Array, feet: Array) -> Array:
    """Return whether they are near each other, parallel, and of a size."""
    change = np.log(feet / feet[:, None])  # of size, and of direction
    is_near = abs(centres - centres[:, None]) < _FARTHEST * abs(feet[:, None])
    return np.asarray(is_near & (abs(np.sin(change.imag)) < 0.55) & (abs(change.real) < 0.5))


def _gaps(corners: list[Corner], is_across: Array, is_opposite: Array) -> Array:
    """Return how far each is from where the other's card has an index, as a share of the card."""
    centres = np.array([(*corner.index.centre, 1) for corner in corners])
    x, y, scale = (np.array([corner.to_card for corner in corners]) @ centres.T).swapaxes(0, 1)
    spots = np.array([x, y]) / np.where(scale, scale, 1e-9)
    own = spots.diagonal(axis1=1, axis2=2)[..., None]
    astray = np.hypot(*(spots - np.where([is_across, is_opposite], 1 - own, own)))
    return np.asarray(0.7 * np.minimum(astray, astray.T) + 0.3 * np.maximum(astray, astray.T))


def _strain(corners: list[Corner], gaps: Array) -> Array:
    """Return how badly they fit as corners of one card. Under 1, they could be."""
    roots = np.exp(np.array([corner.index.odds for corner in corners]) / 2)
    doubts = np.array([1 - corner.index.belief for corner in corners])
    # Two that are surely different cards are never joined, however neatly they lie.
    allowed = np.interp(roots @ roots.T, [0.01, 0.03, 0.6], [0.04, _ASTRAY, _ASTRAY_IF_ALIKE])
    return np.asarray(gaps / allowed + (doubts + doubts[:, None]) / 2)
