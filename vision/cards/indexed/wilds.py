"""Telling an ordinary Uno wild from Shuffle Hands and the like, which carry the same index."""

import numpy as np

from vision.arrays import Picture, Points
from vision.cards.inputs import cut

_VIEW = (40, 60)  # pixels
_OVAL = 0.3  # a radius, as a share of the card's sides, that stays inside any print's oval
_INKED = 0.14  # the spread of a pixel's channels, with the card's white as 1; grey has under 0.1
_MOSTLY = 0.6  # of the oval: a word across it leaves 0.8, and a drawing of cards fills 0.4


def has_coloured_oval(picture: Picture, outline: Points) -> bool:
    """Return whether most of an uncovered card's middle is in colour, as an ordinary wild's is."""
    card = cut(picture, outline, _VIEW).astype(np.float32)
    white = np.percentile(card, 97, axis=(0, 1)) + 1
    down, across = ((np.arange(side) + 0.5) / side - 0.5 for side in card.shape[:2])
    oval = card[np.hypot(across, down[:, None]) < _OVAL]
    return bool((np.ptp(oval / white, axis=1) > _INKED).mean() > _MOSTLY)
