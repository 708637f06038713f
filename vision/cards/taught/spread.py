"""The cards to learn from. A bad outline is learnt for good, so each must be like the rest."""

from collections.abc import Iterator, Sequence
from itertools import combinations

import cv2
import numpy as np

from vision.arrays import Array, Picture
from vision.cards import inputs
from vision.cards.taught import finding
from vision.cards.taught.finding import Box, Outline
from vision.cards.taught.models import CardModels

_CLEAR = 0.15  # at most this much of the card covered
_FEWEST = 4  # cards, to tell what is usual
_SAME_SIZE = 0.42  # the logarithm of a ratio of areas, which leaves room for perspective
_OBLONG = 1.3  # length over width
_BORDER_STEP = 20  # grey levels
_HAS_LAYOUT, _FITS_LAYOUT = 0.35, 0.7  # a correlation, and a share of the usual one


def spread_cards(photo: Picture, pictures_per_card: int, models: CardModels) -> list[Outline]:
    """The uncovered face-up cards."""
    found = finding.find_cards(photo, models)
    if pictures_per_card == 2:
        found = finding.showing(found + finding.outlines(photo, list(_paired(found)), models))
    cards = [card for card in found if _whole_face(card)]
    if len(cards) < _FEWEST:
        return cards
    cards = max((_as_large(card, cards) for card in cards), key=lambda c: sum(o.length for o in c))
    if len(cards) < _FEWEST:
        return cards
    looks = np.array([_look(photo, card) for card in cards])
    layout = _layout(looks)
    usual = float(np.median([_fit(look, layout) for look in looks]))
    if usual < _HAS_LAYOUT:
        return cards

    def fit(card: Outline) -> float:
        return _fit(_look(photo, card), layout)

    good = [card for card in cards if fit(card) > _FITS_LAYOUT * usual]
    for odd in found:
        if odd.face_up or odd.sureness < 0.8:
            tried = finding.outlines(photo, list(_guesses(odd, good)), models)
            fresh = [c for c in tried if _whole_face(c) and _belongs(c, good)]
            if fresh and fit(best := max(fresh, key=fit)) > _FITS_LAYOUT * usual:
                good.append(best)
    return finding.in_order(good)


def largest_card(photo: Picture, models: CardModels) -> Outline | None:
    """The one card that a photo or a scan is of."""
    cards = finding.outlines(photo, finding.propose(photo, models, finding.THOROUGH), models)
    if _has_border(photo) or not cards:
        frame = Box(inputs.UNIT * photo.shape[1::-1] - 0.5, 0.6, 0.3, False)
        cards += finding.outlines(photo, [frame], models)
    return max(cards, key=lambda c: inputs.area(c.corners) * c.sureness**3, default=None)


def _has_border(photo: Picture) -> bool:
    """Whether a line runs along each side, as it does when a card fills the picture."""
    small = cv2.resize(photo, (48, 48), interpolation=cv2.INTER_AREA).astype(np.float32)
    bands = (np.rot90(small, turns)[:10, 8:-8] for turns in range(4))
    steps = (np.median(np.abs(band[2:] - band[:-2]).max(axis=2), axis=1).max() for band in bands)
    return bool(min(steps) > _BORDER_STEP)


def _paired(found: Sequence[Outline]) -> Iterator[Box]:
    """Yield a box around each two squat outlines that may be the halves of one card.

    Where a card's stock is lost in the cloth, its two pictures pass for two cards.
    """
    squat = [card for card in found if card.length < _OBLONG * inputs.sides(card.corners).min()]
    for first, second in combinations(squat, 2):
        if (
            _as_large(first, [second])
            and _nearest(first, [c for c in squat if c is not first]) is second
        ):
            both = np.vstack([first.corners, second.corners]).astype(np.float32)
            middle, size, degrees = cv2.minAreaRect(both)
            if max(size) < 2.4 * first.length:
                yield Box(
                    cv2.boxPoints((middle, np.multiply(size, 1.08).tolist(), degrees)),
                    0.9,
                    0,
                    False,
                )


def _whole_face(card: Outline) -> bool:
    return card.face_up and card.covered < _CLEAR


def _as_large(card: Outline, others: Sequence[Outline]) -> list[Outline]:
    size = inputs.area(card.corners)
    return [o for o in others if abs(np.log(inputs.area(o.corners) / size)) < _SAME_SIZE]


def _nearest(card: Outline, others: Sequence[Outline]) -> Outline:
    return min(others, key=lambda other: float(np.linalg.norm(other.centre - card.centre)))


def _belongs(card: Outline, others: Sequence[Outline]) -> bool:
    nearest = _nearest(card, others)
    return bool(_as_large(nearest, [card])) and inputs.overlap(card.corners, nearest.corners) < 0.1


def _guesses(odd: Outline, good: Sequence[Outline]) -> Iterator[Box]:
    """Yield boxes like the nearest good card's, of which the odd outline may be all or half."""
    model = _nearest(odd, good)
    if inputs.holds(model.corners, odd.centre):
        return
    along = model.corners[:2].mean(axis=0) - model.centre
    for shift in (0, -0.5, 0.5):
        yield Box(model.corners - model.centre + odd.centre + shift * along, 0.8, 0.2, False)


def _look(photo: Picture, card: Outline) -> Array:
    small = inputs.cut(photo, card.corners, (40, 60), 0.03).astype(np.float32)
    look = cv2.GaussianBlur(small, (0, 0), 0.9) - cv2.GaussianBlur(small, (0, 0), 4)
    # A card's frame is what the deck shares, and bold art must not drown it.
    look = np.tanh(look.mean(axis=2) / (0.5 * look.std() + 1))
    return np.asarray(look / (np.linalg.norm(look) + 1e-6))


def _layout(looks: Array) -> Array:
    """What the cards have in common, whichever way up each lies."""
    layout, turned = looks[0], looks[:, ::-1, ::-1]
    for _ in range(3):
        upright = ((looks - turned) * layout).sum(axis=(1, 2), keepdims=True) > 0
        layout = np.where(upright, looks, turned).mean(axis=0)
    return np.asarray(layout / (np.linalg.norm(layout) + 1e-6))


def _fit(look: Array, layout: Array) -> float:
    return float(max(np.vdot(look, layout), np.vdot(look[::-1, ::-1], layout)))
