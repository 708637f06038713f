"""Where the cards are: the finder proposes boxes, and the outliner fits each to its card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias, TypeVar

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards import inputs
from vision.cards.inputs import IS_CARD, IS_DOWN, IS_UPRIGHT, Lie, area, overlap, sides
from vision.cards.taught.models import CardModels

Region: TypeAlias = tuple[int, int, int, int]  # left, top, right, bottom

LIVE = (512,)  # The longest sides at which the finder looks. One does for a game,
THOROUGH = (160, 288, 512, 832)  # and these for a photo, in which cards may be any size.
MOST_CARDS = 120
MOST_SKEW = 0.13  # Perspective gives less.

_PROPOSED, _ACCEPTED, _BEYOND_DOUBT = 0.2, 0.68, 0.98
_PLAINLY_A_CARD = 0.9
_TRIED_ANGLES = (-60, -30, 0, 30, 60, 90)
_ON_TOP = 0.15  # at most this much under other cards
_SAME_PILE = 0.33  # card lengths between the middles
_SETTLED = 0.015  # card lengths that the corners last moved


@dataclass(frozen=True, eq=False)
class Box:
    corners: Points
    score: float
    down: float  # the chance that it is face down
    overlapped: bool


@dataclass(frozen=True, eq=False)
class Outline:
    corners: Points  # clockwise; the first two are the end nearer the top of the picture
    face_up: bool
    under: Array  # how much of the quarter at each corner lies under other cards
    hidden: Array  # the same, for a hand and the edge of the picture
    sureness: float

    @property
    def on_top(self) -> bool:
        return bool(self.under.mean() < _ON_TOP)

    @property
    def covered(self) -> float:
        return min(1, float((self.under + self.hidden).mean()))

    @property
    def centre(self) -> Points:
        return np.asarray(self.corners.mean(axis=0))

    @property
    def length(self) -> float:
        return float(sides(self.corners).max())

    @property
    def skew(self) -> float:
        """How far it is from a parallelogram, in card lengths."""
        first, second, third, fourth = self.corners
        return float(np.linalg.norm(first + third - second - fourth)) / self.length

    @property
    def head_down(self) -> bool:
        x, y = self.corners[:2].mean(axis=0) - self.centre
        return bool(y + x / 4 > 0)

    def turned(self, quarters: int) -> "Outline":
        corners, under, hidden = (
            np.roll(part, quarters, axis=0) for part in (self.corners, self.under, self.hidden)
        )
        return replace(self, corners=corners, under=under, hidden=hidden)


_Found = TypeVar("_Found", bound=Outline)


def find_cards(
    picture: Picture, models: CardModels, sizes: Sequence[int] = THOROUGH
) -> list[Outline]:
    """Of a pile, only the top card. Of a series, every card that shows a third of itself."""
    return showing(outlines(picture, propose(picture, models, sizes), models))


def propose(
    picture: Picture, models: CardModels, sizes: Sequence[int], region: Region | None = None
) -> list[Box]:
    left, top, right, bottom = np.maximum(region or (0, 0, *picture.shape[1::-1]), 0).astype(int)
    part = picture[top:bottom, left:right]
    if min(part.shape[:2]) < inputs.FINDER_MULTIPLE // 2:
        return []
    # A region is looked at twice as closely as the whole picture, and no closer.
    share = min(1, 2 * max(part.shape) / max(picture.shape))
    boxes = [box for size in sizes for box in _boxes(part, size * share, models)]
    kept: list[Box] = []
    # Of boxes beyond doubt the coarser look's comes first, since a close one sees parts of cards.
    for box in sorted(boxes, key=lambda box: box.overlapped / 2 - min(box.score, _BEYOND_DOUBT)):
        if len(kept) < MOST_CARDS and all(overlap(box.corners, k.corners) < 0.6 for k in kept):
            kept.append(box)
    return [replace(box, corners=box.corners + (left, top)) for box in kept]


def _boxes(picture: Picture, longest: float, models: CardModels) -> list[Box]:
    shape, multiple = np.array(picture.shape[1::-1]), inputs.FINDER_MULTIPLE
    size = np.maximum(np.round(shape * longest / shape.max() / multiple), 2).astype(int) * multiple
    # Shrinking by a whole factor is several times faster than by any other.
    whole = int(np.ceil((shape / size).max() - 0.2))
    small = cv2.resize(picture, (size * whole).tolist()) if whole > 1 else picture
    small = cv2.resize(small, size.tolist(), interpolation=cv2.INTER_AREA)
    rows = models.finder(small[None])[0].T
    rows = rows[rows[:, 4:-1].sum(axis=1) > _PROPOSED]
    rects = [((x, y), (w, h), np.degrees(angle)) for x, y, w, h, *_, angle in rows.tolist()]
    scores = rows[:, 4:-1].sum(axis=1)
    return [
        Box(
            corners=cv2.boxPoints(rects[n]) * shape / size - 0.5,
            score=min(1, float(scores[n])),
            down=float(rows[n, 4 + Lie.FACE_DOWN] / scores[n]),
            overlapped=rows[n, 4:-1].argmax() == Lie.OVERLAPPED,
        )
        for n in cv2.dnn.NMSBoxesRotated(rects, scores.tolist(), 0, 0.7)
    ]


def outlines(picture: Picture, boxes: Sequence[Box], models: CardModels) -> list[Outline]:
    """The boxes that prove to be cards, fitted."""
    fitted = (_fit(picture, box, models) for box in boxes)
    return [outline for outline in fitted if outline and outline.sureness > _ACCEPTED]


def top_card(picture: Picture, box: Box, models: CardModels) -> Outline | None:
    """Return the top card of the pile in a box, by trying the box at several angles.

    Where cards cross, one try can end with some corners of each.
    """
    middle = box.corners.mean(axis=0)
    spins = (cv2.getRotationMatrix2D(middle.tolist(), degrees, 1) for degrees in _TRIED_ANGLES)
    boxes = [replace(box, corners=cv2.transform(box.corners[None], spin)[0]) for spin in spins]
    fits = (_fit(picture, replace(one, score=1), models) for one in boxes)
    tops = [fit for fit in fits if fit and fit.on_top and fit.skew < MOST_SKEW and fit.face_up]
    best = max(tops, key=lambda fit: fit.sureness - fit.under.mean() - fit.skew, default=None)
    return best if best and best.sureness > _PLAINLY_A_CARD else None


def _fit(picture: Picture, box: Box, models: CardModels) -> Outline | None:
    corners = box.corners
    for _ in range(3):
        said = models.outliner(inputs.cut_surroundings(picture, corners)[None])[0]
        quarters, before = said[:IS_CARD].reshape(4, 4), corners
        corners = inputs.on_card(corners, quarters[:, :2])
        if not cv2.isContourConvex(corners) or overlap(corners, box.corners) < 0.4:
            return None
        if np.abs(corners - before).mean() < _SETTLED * sides(corners).max() or said[IS_CARD] < -3:
            break
    if _is_blank(picture, corners):
        return None
    under, hidden = _chance(quarters[:, 2:]).T
    down = (box.down + 2 * _chance(said[IS_DOWN])) / 3  # The outliner has the closer look.
    sureness = (box.score + _chance(said[IS_CARD])) / 2
    outline = Outline(corners, bool(down < 0.5), under, hidden, float(sureness))
    # From a low camera a card's length can look shorter than its width, so the print has a say.
    width, height = sides(corners)
    if said[IS_UPRIGHT] + 8 * np.log(height / width) < 0:
        outline = outline.turned(1)
    return outline.turned(2) if outline.head_down else outline


def _is_blank(picture: Picture, corners: Points) -> bool:
    """A saucer's middle, or a square of a cloth. Even a card's back has something printed on it."""
    inside = cv2.blur(inputs.cut(picture, corners, (48, 48)), (2, 2))[4:-4, 4:-4]
    low, high = np.percentile(inside, (3, 97), axis=(0, 1))
    return bool((high - low).max() < 0.07 * high.max() + 1)


def halves_under(picture: Picture, corners: Points, models: CardModels) -> Array:
    """If a card has these corners, how much of each half lies under others, asked both ways up."""
    cut = inputs.cut_surroundings(picture, corners)
    said = np.vstack([models.outliner(way[None]) for way in (cut, cut[::-1])])
    halves = _chance(said[:, 2:IS_CARD:4]).reshape(2, 2, 2).mean(axis=2)
    return np.asarray((halves[0] + halves[1, ::-1]) / 2)


def showing(found: Sequence[Outline]) -> list[Outline]:
    """Without repeats, parts of cards, and cards buried in a pile; from the top left."""
    kept: list[Outline] = []
    wholes = [outline for outline in found if not any(_is_part(outline, o) for o in found)]
    for outline in sorted(wholes, key=lambda o: 2 * float(o.under.mean()) - o.sureness):
        if not any(_displaces(other, outline) for other in kept):
            kept.append(outline)
    return in_order(kept)


def in_order(found: Sequence[_Found]) -> list[_Found]:
    return sorted(found, key=lambda outline: float(outline.centre @ (1, 4)))


def _is_part(part: Outline, whole: Outline) -> bool:
    """A framed picture on a card looks much like a card."""
    size = area(part.corners)
    return (
        size < 0.65 * area(whole.corners)
        and whole.sureness > part.sureness - 0.15
        and inputs.shared_area(part.corners, whole.corners) > 0.85 * size
    )


def _displaces(upper: Outline, lower: Outline) -> bool:
    shared = inputs.shared_area(upper.corners, lower.corners)
    shared /= max(1, min(area(upper.corners), area(lower.corners)))
    if lower.on_top:  # Two cards cannot both be uncovered in one place.
        return shared > 0.45
    return shared > 0.72 or bool(
        np.linalg.norm(upper.centre - lower.centre) < _SAME_PILE * lower.length and shared > 0.4
    )


def _chance(logits: Array) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2))
