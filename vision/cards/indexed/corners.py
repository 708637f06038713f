"""From indices to cards: those that mark out the same card are counted once."""

from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias

import cv2
import numpy as np

from vision.arrays import Picture, Points
from vision.cards.indexed import inputs
from vision.cards.indexed.indices import Index
from vision.cards.indexed.names import Pack
from vision.cards.inputs import UNIT, area, on_card, overlap, shared_area, sides, within
from vision.cards.seen import is_inside
from vision.net import Net

_ENOUGH, _BORNE_OUT, _BEYOND_DOUBT = 0.6, 1.6, 1.85  # a card's support
PLAIN = 0.92  # the support of one index that the namer does not doubt
_SIZE_RATIO = 1.7  # between the indices of neighbouring cards
# How far from where each expects the other two indices of a card may be, as a share of the card.
_ASTRAY, _ASTRAY_IF_ALIKE = 0.1, 0.42
_FITTINGS, _SETTLED = 3, 0.07  # a share of the card by which its corners last moved


@dataclass(frozen=True, eq=False)
class Corner:
    """An index, and the card that it implies."""

    index: Index
    outline: Points  # starting at the index's corner
    bare: float  # a logit: whether nothing lies on the card

    @property
    def fits(self) -> bool:
        """Whether the index is in that card's corner, and of a likely size for it."""
        spot = within(self.outline, self.index.place[:2])
        share = self.index.size / sides(self.outline)[1]
        return bool((spot > -0.05).all() and (spot < (0.55, 0.35)).all() and 0.07 < share < 0.6)


Card: TypeAlias = list[Corner]


def cards_of(picture: Picture, indices: list[Index], pack: Pack, outliner: Net) -> list[Card]:
    """Return the cards that these indices imply, the surest first."""
    guesses = [inputs.usual_outline(index.place, index.right) for index in indices]
    fits = fitted(picture, guesses, outliner)
    corners = []
    for index, guess, fit in zip(indices, guesses, fits, strict=True):
        if (corner := Corner(index, *fit)).fits:
            corners.append(corner)
        elif _standing([corner]) > PLAIN:  # In a tight fan there may be no edge to fit to.
            corners.append(Corner(index, guess, -1))
    return _real(_grouped(corners, pack))


def fitted(picture: Picture, guesses: list[Points], outliner: Net) -> list[tuple[Points, float]]:
    """Return each outline fitted to its card, with a logit for whether nothing lies on it."""
    fits, moving = [(guess, 0.0) for guess in guesses], list(range(len(guesses)))
    for _ in range(_FITTINGS):
        if not moving:
            break
        said = outliner(np.array([inputs.cut_card(picture, fits[n][0]) for n in moving]))
        for number, row in zip(moving, said, strict=True):
            outline = fits[number][0]
            better = on_card(outline, UNIT + np.clip(row[:8].reshape(4, 2), -0.65, 0.6))
            is_sound = cv2.isContourConvex(better) and area(better) > area(guesses[number]) / 10
            fits[number] = better if is_sound else outline, float(row[8])
        moving = [n for n, row in zip(moving, said, strict=True) if abs(row[:8]).max() > _SETTLED]
    return fits


def _grouped(corners: list[Corner], pack: Pack) -> list[Card]:
    """Return the corners grouped into cards, joining the best-fitting pairs first."""
    card_of = {corner: [corner] for corner in corners}
    pairs = [(_strain(*pair, pack), *pair) for pair in combinations(corners, 2)]
    for strain, first, second in sorted(pairs, key=lambda pair: pair[0]):
        ours, theirs = card_of[first], card_of[second]
        if (
            strain < 1
            and ours is not theirs
            and not any(_rivals(a, b, pack) for a in ours for b in theirs)
        ):
            ours.extend(theirs)
            card_of |= dict.fromkeys(theirs, ours)
    return list({id(card): card for card in card_of.values()}.values())


def _opposed(first: Corner, second: Corner) -> bool:
    return bool(first.index.place[2:] @ second.index.place[2:] < 0)


def _rivals(first: Corner, second: Corner, pack: Pack) -> bool:
    same_side = pack == "uno" or first.index.right == second.index.right
    return same_side and not _opposed(first, second)


def _strain(first: Corner, second: Corner, pack: Pack) -> float:
    """Return how badly the two fit as corners of one card. Under 1, they could be."""
    one, other = first.index, second.index
    _, _, turn, growth = inputs.fix_between(one.place, other.place)
    apart = np.hypot(*(one.place[:2] - other.place[:2])) / one.size
    if apart > 12 or abs(np.sin(turn)) > 0.55 or abs(growth) > 0.5 or _rivals(first, second, pack):
        return np.inf
    opposed = _opposed(first, second)
    flips = np.array([pack == "uno" or (one.right == other.right) == opposed, opposed])
    astray = []
    for outline, own, partner in ((first.outline, one, other), (second.outline, other, one)):
        here, there = within(outline, np.array([own.place[:2], partner.place[:2]]))
        astray.append(np.hypot(*(np.where(flips, 1 - here, here) - there)))
    # Two that are surely different cards are never joined, however neatly they lie.
    agreement = np.sqrt(np.exp(one.odds + other.odds)).sum()
    allowed = np.interp(agreement, [0.01, 0.03, 0.6], [0.04, _ASTRAY, _ASTRAY_IF_ALIKE])
    doubt = 2 - one.belief - other.belief
    return float((0.7 * min(astray) + 0.3 * max(astray)) / allowed + doubt / 2)


def _real(cards: list[Card]) -> list[Card]:
    """Return the cards that are not something printed on another card.

    A pip, a robe or some small print can pass for an index. The surest cards judge the rest.
    """
    real: list[Card] = []
    # Of those beyond doubt, the larger judges: a card's small print is the likelier fake.
    for card in sorted(cards, key=lambda card: (-_standing(card), -_size(card))):
        doubted = any(_rules_out(other, card) for other in real)
        if real and support(card) < _BORNE_OUT:
            doubted |= all(_differ_in_size(card, other) for other in real)
        if support(card) > _ENOUGH and not doubted:
            real.append(card)
    return real


def _standing(card: Card) -> float:
    """Return its support, less for a vague name, as a poker chip's markings get."""
    each = (c.index.belief**3 * min(1, np.exp(c.index.odds.max()) + 0.05) ** 2 for c in card)
    return min(float(sum(sorted(each)[-2:])), _BEYOND_DOUBT)


def _rules_out(surer: Card, card: Card) -> bool:
    bare = support(surer) > _BORNE_OUT and support(card) < PLAIN and _bareness(surer) > 1
    return (bare or _differ_in_size(card, surer)) and is_inside(outline_of(surer), centres(card))


def _differ_in_size(first: Card, second: Card) -> bool:
    return not 1 / _SIZE_RATIO < _size(first) / _size(second) < _SIZE_RATIO


def support(card: Card) -> float:
    """Return the evidence that the card is there: up to 1 for each of its two best indices."""
    return sum(sorted(corner.index.belief**3 for corner in card)[-2:])


def _size(card: Card) -> float:
    return max(card, key=lambda corner: corner.index.belief).index.size


def centres(card: Card) -> Points:
    return np.array([corner.index.place[:2] for corner in card])


def _bareness(card: Card) -> float:
    return float(np.mean([corner.bare for corner in card]))


def is_whole(card: Card, outline: Points, others: list[Card]) -> bool:
    bare, opposed = _bareness(card), any(_opposed(card[0], corner) for corner in card)
    for other in others:
        if is_inside(outline, centres(other)):
            return False
        crossed = shared_area(outline, outline_of(other)) > 0.25 * area(outline)
        if crossed and len(other) > 1 and _bareness(other) > bare:
            return False
    return bare > (-1 if opposed else 1)


def outline_of(card: Card) -> Points:
    """The mean of what its indices imply, clockwise from the top left as the first is read."""
    outlines = []
    for corner in card:
        outline = corner.outline[[1, 0, 3, 2]] if corner.index.right else corner.outline
        outlines.append(np.roll(outline, 2 * _opposed(card[0], corner), axis=0))
    best = max(outlines, key=lambda outline: sum(overlap(outline, o) for o in outlines))
    return np.asarray(np.mean([o for o in outlines if o is best or overlap(o, best) > 0.6], axis=0))
