"""From a picture to its cards: indices that mark out the same card are counted once."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import combinations

import cv2
import numpy as np

from vision.arrays import Picture, Points
from vision.cards.indexed import inputs
from vision.cards.indexed.courts import with_figure_weighed
from vision.cards.indexed.indices import (
    FaceModels,
    Index,
    load_face_models,
    log_softmax,
    read_indices,
)
from vision.cards.indexed.names import NAMES, Pack
from vision.cards.indexed.wilds import has_coloured_oval
from vision.cards.inputs import UNIT, area, on_card, overlap, shared_area, sides, within
from vision.cards.seen import Box, Face, Namer, is_buried, is_inside, lowest_first
from vision.net import Net

_SURE = 0.6  # the probability of the best name
_ENOUGH, _BORNE_OUT, _BEYOND_DOUBT = 0.6, 1.6, 1.85  # a card's support
_SIZE_RATIO = 1.7  # between the indices of neighbouring cards
# How far from where each expects the other two indices of a card may be, as a share of the card.
_ASTRAY, _ASTRAY_IF_ALIKE = 0.1, 0.42
_MIRROR_COST, _SIDE_WEIGHT = 0.3, 1.0  # in log odds


@dataclass(frozen=True, eq=False)
class _Corner:
    """An index, and the card that it implies."""

    index: Index
    outline: Points  # starting at the index's corner
    bare: float  # a logit: whether nothing lies on the card

    @property
    def fits(self) -> bool:
        """Whether the index is in that card's corner, and of a likely size for it."""
        spot = within(self.outline, self.index.place[:2])
        share = self.index.size / sides(self.outline)[1]
        return bool((np.abs(spot - 0.15) < 0.2).all() and 0.08 < share < 0.45)


def reader(pack: Pack, models: FaceModels | None = None) -> Namer[Face]:
    """Return the namer of a pack. Threads may share it."""
    return partial(_read, pack, models or load_face_models())


def _read(
    pack: Pack,
    models: FaceModels,
    picture: Picture,
    box: Box | None = None,
    lying: Sequence[Face] = (),
    effort: int = 0,
) -> tuple[Face, ...]:
    """Read a picture, or its mirror image if the cards are more as printed in that."""
    corner = np.zeros(2, int) if box is None else box[0]
    part = picture if box is None else picture[box[0, 1] : box[1, 1], box[0, 0] : box[1, 0]]
    # Cards that show two indices have settled whether the camera is mirrored.
    settled = {face.is_mirrored for face in lying if face.sure and len(face.index) > 1}
    is_open = len(settled) != 1 or effort > 0
    cards = _cards(part, pack, models) if is_open or settled == {False} else []
    faces = _faces(part, cards, pack)
    if _may_be_mirrored(cards, pack) if is_open else settled == {True}:
        mirror = cv2.flip(part, 1)
        others = _cards(mirror, pack, models)
        if _as_printed(others, pack) >= _as_printed(cards, pack) + _MIRROR_COST:
            faces = [_mirrored(face, part.shape[1]) for face in _faces(mirror, others, pack)]
    if box is not None:  # A covered card that is doubtful, or cannot show, is a scrap of the pile.
        faces = [f for f in faces if f.whole or (f.sure and not is_buried(f, faces))]
    return lowest_first(
        replace(f, outline=f.outline + corner, index=f.index + corner) for f in faces
    )


def _mirrored(face: Face, width: int) -> Face:
    outline, index = face.outline[[1, 0, 3, 2]], face.index.copy()  # clockwise again
    for points in outline, index:
        points[:, 0] = width - 1 - points[:, 0]
    return replace(face, outline=outline, index=index, is_mirrored=True)


def _cards(picture: Picture, pack: Pack, models: FaceModels) -> list[list[_Corner]]:
    corners = _outlined(picture, read_indices(picture, pack, models), models.outliner)
    return _real(_grouped([corner for corner in corners if corner.fits], pack))


def _side(card: list[_Corner], pack: Pack) -> int:
    """Return 1 if its indices are in left-hand corners, as printed, -1 if not, and 0 if unknown."""
    if pack == "standard":
        sides = {corner.index.right for corner in card}
        return 0 if len(sides) > 1 else -1 if sides.pop() else 1
    if len(card) < 2:  # The namer does not tell an Uno index's side, but its partner does.
        return 0
    across, down, *_ = inputs.fix_between(card[0].index.place, card[1].index.place)
    return 1 if 0 < across < down else -1  # A mirrored index is often read lying on its side.


def _may_be_mirrored(cards: list[list[_Corner]], pack: Pack) -> bool:
    sides = [_side(card, pack) for card in cards if len(card) > 1]
    return bool(cards) and not (sides and min(sides) > 0)


def _as_printed(cards: list[list[_Corner]], pack: Pack) -> float:
    """Return the mean log odds of an index's name, with a bonus for the usual side.

    A sum would favour a mirror image, in which one card often falls apart into several.
    """
    chances = [c.index.belief * np.exp(c.index.odds.max()) for card in cards for c in card]
    if not chances:
        return -np.inf
    clipped = np.clip(chances, 0.5, 0.995)
    side = np.mean([_side(card, pack) for card in cards])
    return float(np.log(clipped / (1 - clipped)).mean() + _SIDE_WEIGHT * side)


def _faces(picture: Picture, cards: list[list[_Corner]], pack: Pack) -> list[Face]:
    outlines = [_outline(card) for card in cards]
    faces = []
    for card, outline in zip(cards, outlines, strict=True):
        others = [other for other in cards if other is not card]
        odds = log_softmax(np.sum([c.index.odds * c.index.belief**3 for c in card], axis=0))
        whole = _is_whole(card, outline, others)
        if pack == "standard" and whole and len(card) > 1:
            odds = with_figure_weighed(odds, picture, outline)
        guess, sure = NAMES[pack][odds.argmax()], bool(np.exp(odds.max()) > _SURE)
        if guess == "wild" and whole:
            sure &= has_coloured_oval(picture, outline)
        faces.append(Face(guess, sure, outline, _centres(card), whole))
    if pack == "standard":  # A sliver of an index beside a whole one is read as that one.
        faces = [face for n, face in enumerate(faces) if not _echoes(face, faces[:n])]
    return faces


def _echoes(face: Face, surer: list[Face]) -> bool:
    return any(o.guess == face.guess and overlap(o.outline, face.outline) > 0.5 for o in surer)


def _outlined(picture: Picture, indices: list[Index], outliner: Net) -> list[_Corner]:
    if not indices:
        return []
    outlines = [inputs.usual_outline(index.place, index.right) for index in indices]
    for _ in range(3):
        said = outliner(np.array([inputs.cut_card(picture, outline) for outline in outlines]))
        for number, offsets in enumerate(said[:, :8].reshape(-1, 4, 2)):
            better = on_card(outlines[number], UNIT + np.clip(offsets, -0.45, 0.6))
            if cv2.isContourConvex(better) and area(better) > 2 * indices[number].size ** 2:
                outlines[number] = better
    return [_Corner(*parts) for parts in zip(indices, outlines, said[:, 8].tolist(), strict=True)]


def _grouped(corners: list[_Corner], pack: Pack) -> list[list[_Corner]]:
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


def _opposed(first: _Corner, second: _Corner) -> bool:
    return bool(first.index.place[2:] @ second.index.place[2:] < 0)


def _rivals(first: _Corner, second: _Corner, pack: Pack) -> bool:
    same_side = pack == "uno" or first.index.right == second.index.right
    return same_side and not _opposed(first, second)


def _strain(first: _Corner, second: _Corner, pack: Pack) -> float:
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


def _real(cards: list[list[_Corner]]) -> list[list[_Corner]]:
    """Return the cards that are not something printed on another card.

    A pip, a robe or some small print can pass for an index. The surest cards judge the rest.
    """
    real: list[list[_Corner]] = []
    # Of those beyond doubt, the larger judges: a card's small print is the likelier fake.
    for card in sorted(cards, key=lambda card: (-min(_support(card), _BEYOND_DOUBT), -_size(card))):
        doubted = any(_rules_out(other, card) for other in real)
        if real and _support(card) < _BORNE_OUT:
            doubted |= all(_differ_in_size(card, other) for other in real)
        if _support(card) > _ENOUGH and not doubted:
            real.append(card)
    return real


def _rules_out(surer: list[_Corner], card: list[_Corner]) -> bool:
    bare = _support(surer) > _BORNE_OUT > _support(card) and _bareness(surer) > 1
    return (bare or _differ_in_size(card, surer)) and is_inside(_outline(surer), _centres(card))


def _differ_in_size(first: list[_Corner], second: list[_Corner]) -> bool:
    return not 1 / _SIZE_RATIO < _size(first) / _size(second) < _SIZE_RATIO


def _support(card: list[_Corner]) -> float:
    """Return the evidence that the card is there: up to 1 for each of its two best indices."""
    return sum(sorted(corner.index.belief**3 for corner in card)[-2:])


def _size(card: list[_Corner]) -> float:
    return max(card, key=lambda corner: corner.index.belief).index.size


def _centres(card: list[_Corner]) -> Points:
    return np.array([corner.index.place[:2] for corner in card])


def _bareness(card: list[_Corner]) -> float:
    return float(np.mean([corner.bare for corner in card]))


def _is_whole(card: list[_Corner], outline: Points, others: list[list[_Corner]]) -> bool:
    bare, opposed = _bareness(card), any(_opposed(card[0], corner) for corner in card)
    for other in others:
        if is_inside(outline, _centres(other)):
            return False
        crossed = shared_area(outline, _outline(other)) > 0.25 * area(outline)
        if crossed and len(other) > 1 and _bareness(other) > bare:
            return False
    return bare > (-1 if opposed else 1)


def _outline(card: list[_Corner]) -> Points:
    """The mean of what its indices imply, clockwise from the top left as the first is read."""
    outlines = []
    for corner in card:
        outline = corner.outline[[1, 0, 3, 2]] if corner.index.right else corner.outline
        outlines.append(np.roll(outline, 2 * _opposed(card[0], corner), axis=0))
    best = max(outlines, key=lambda outline: sum(overlap(outline, o) for o in outlines))
    return np.asarray(np.mean([o for o in outlines if o is best or overlap(o, best) > 0.6], axis=0))
