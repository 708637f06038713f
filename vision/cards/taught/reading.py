"""From a picture to the cards in it, each with its pictures named."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards import inputs
from vision.cards.taught import finding
from vision.cards.taught.finding import LIVE, THOROUGH, Box, Outline, Region
from vision.cards.taught.mirroring import has_twin, mirror_votes, seen_by
from vision.cards.taught.models import CardModels
from vision.cards.taught.naming import Gallery, Naming
from vision.cards.taught.search import search
from vision.cards.taught.series import Series, as_series, chain

TOSS_UP = 0.5  # the sureness of an arrow, which points the other way on a card turned round
_UNWITNESSED = 0.6  # that of a name which is right unless the camera is mirrored
_LEGIBLE = 0.4  # at most this much of a picture covered
_PILE_SIZES = (96,)  # for the finder, around a pile
_GLIMPSE, _CHANGED = (24, 32), 0.55
_AS_BEFORE = 1.0  # of a series' lean, for each card that was covered that way
_SIZE_RATIO = 2.6  # of areas, which leaves room for perspective
_FRAME_SEARCHES, _PHOTO_SEARCHES, _WHOLE_PIXELS = 4, 8, 1000


@dataclass(frozen=True)
class Half:
    """One picture's part of a card: all of it, in a deck with one picture a card."""

    picture: int | None  # None if it is unknown, covered or face down
    sureness: float
    covered: float
    corners: Points = field(compare=False, repr=False)
    naming: Naming = field(default=Naming(), compare=False, repr=False)  # judged alone

    @property
    def legible(self) -> bool:
        return self.covered < _LEGIBLE


@dataclass(frozen=True, eq=False)
class SeenCard(Outline):
    halves: tuple[Half, ...]  # the first is at the end with the first two corners
    glimpse: Array = field(repr=False)

    @property
    def pictures(self) -> tuple[int | None, ...]:
        return tuple(half.picture for half in self.halves)

    @property
    def certain(self) -> bool:
        """Whether it lies on top, with every picture named beyond doubt."""
        return self.on_top and all(half.sureness == 1 for half in self.halves)

    def unchanged_in(self, picture: Picture) -> bool:
        """Whether a later frame shows the same here, whatever its exposure. It runs no net."""
        return self.share_changed_in(picture) == 0

    def share_changed_in(self, picture: Picture) -> float:
        change = np.abs(_glimpse(picture, self.corners) - self.glimpse).mean(axis=2)
        return float(np.mean(cv2.blur(change, (4, 4)) >= _CHANGED))


class CardReader:
    """Keeps nothing between calls, so threads may share one."""

    def __init__(self, gallery: Gallery, models: CardModels) -> None:
        self._gallery, self._models, self._atlas = gallery, models, gallery.atlas()

    def read_photo(self, picture: Picture) -> list[SeenCard]:
        """Return the cards of every size, which takes a few times as long as `read_frame`."""
        boxes = finding.propose(picture, self._models, THOROUGH)
        seen = self._read(picture, boxes, [], _PHOTO_SEARCHES)
        if not any(card.certain for card in seen) or not all(_explained(c, seen) for c in seen):
            whole, zoom = (
                (0, 0, picture.shape[1], picture.shape[0]),
                _WHOLE_PIXELS / max(picture.shape),
            )
            seen = _plausible(self._searched(picture, seen, whole, zoom))
        return self._by_one_camera(self._with_series(picture, seen))

    def read_frame(
        self,
        picture: Picture,
        region: Region | None = None,
        earlier: Sequence[SeenCard] = (),
        quick: bool = False,
    ) -> list[SeenCard]:
        """The cards whose middles are in the region, placed in the whole picture's pixels.

        A card of `earlier` that is found again unchanged comes back as the same object, at no cost.
        `quick` takes only the cards whose outlines are plain, and looks for no series.
        """
        boxes, kept = finding.propose(picture, self._models, LIVE, region), []
        for card in earlier:
            same = [box for box in boxes if inputs.overlap(box.corners, card.corners) > 0.4]
            if (same or set(card.pictures) != {None}) and card.unchanged_in(picture):
                kept.append(card)
                boxes = [
                    box
                    for box in boxes
                    if inputs.overlap(box.corners, card.corners) < (0.4 if card.certain else 0.6)
                ]
        left, top, right, bottom = region or (0, 0, *picture.shape[1::-1])

        def inside(cards: list[SeenCard]) -> list[SeenCard]:
            return [c for c in cards if left <= c.centre[0] < right and top <= c.centre[1] < bottom]

        # In a game a hand can hide half of a card, and a later frame will show it better.
        searches, settles_for_less = 0 if quick else _FRAME_SEARCHES, not earlier
        seen = inside(self._read(picture, boxes, kept, searches, settles_for_less))
        seen = seen if quick else inside(self._with_series(picture, seen, earlier))
        return self._by_one_camera(seen)

    def read_pile(self, picture: Picture, middle: Points, length: float) -> list[SeenCard]:
        """The top card of a pile whose place and size are known, for less than `read_frame`."""
        left, top = np.maximum(middle - length, 0).astype(int)
        right, bottom = np.maximum(middle + length, 0).astype(int)
        boxes = finding.propose(picture[top:bottom, left:right], self._models, _PILE_SIZES)
        boxes = [replace(box, corners=box.corners + (left, top)) for box in boxes]

        def fits(corners: Points) -> bool:
            near = np.linalg.norm(corners.mean(axis=0) - middle) < length / 2
            return bool(near and 0.75 < inputs.sides(corners).max() / length < 1.33)

        found = finding.outlines(picture, [b for b in boxes if fits(b.corners)][:1], self._models)
        seen = [self._named(picture, one) for one in found if one.on_top and fits(one.corners)]
        return self._by_one_camera(seen)

    def _by_one_camera(self, seen: list[SeenCard]) -> list[SeenCard]:
        """Return the cards with every picture named as mirrored, or none of them."""
        votes = mirror_votes(half.naming for card in seen for half in card.halves)

        def renamed(half: Half) -> Half:
            if (naming := seen_by(half.naming, votes > 0)) is not half.naming:
                most = _UNWITNESSED if has_twin(half.naming) and not votes else 1
                half = replace(half, picture=naming.picture, sureness=min(most, naming.sureness))
            if half.picture is not None and self._gallery.is_like_an_arrow(half.picture):
                return replace(half, sureness=TOSS_UP)
            return half

        pairs = ((card, tuple(map(renamed, card.halves))) for card in seen)
        return [card if new == card.halves else replace(card, halves=new) for card, new in pairs]

    def _read(
        self,
        picture: Picture,
        boxes: list[Box],
        kept: list[SeenCard],
        searches: int,
        settles_for_less: bool = True,
    ) -> list[SeenCard]:
        """With `settles_for_less`, the top of a pile is kept even if a picture on it is unknown."""
        found = finding.showing([*kept, *finding.outlines(picture, boxes, self._models)])
        seen = [o if isinstance(o, SeenCard) else self._named(picture, o) for o in found]
        searched: list[Points] = []
        for box in boxes:
            known = [card.corners for card in seen if card in kept or _explained(card, seen)]
            middle, length = box.corners.mean(axis=0), inputs.sides(box.corners).max()
            if box.down > 0.8 or any(inputs.holds(c, middle) for c in (*known, *searched)):
                continue
            if len(searched) == searches or not _right_size(box.corners, seen):
                continue
            searched.append(box.corners)
            left, top, right, bottom = np.ravel([middle - 0.85 * length, middle + 0.85 * length])
            zoom = self._gallery.card_pixels / length
            seen = self._searched(picture, seen, (left, top, right, bottom), zoom, settles_for_less)
            has_top = any(_is_a_sound_top(c) and inputs.holds(c.corners, middle) for c in seen)
            if settles_for_less and not has_top:
                seen = self._with_top_card(picture, seen, box)
        return _plausible(seen)

    def _with_top_card(self, picture: Picture, seen: list[SeenCard], box: Box) -> list[SeenCard]:
        """Return the cards, with the top of this pile in place of what was made of it."""
        if (top := finding.top_card(picture, box, self._models)) is None:
            return seen
        others = [card for card in seen if not _clash(top.corners, card.corners)]
        if any(_explained(card, seen) for card in seen if card not in others):
            return seen
        return finding.in_order([*others, self._named(picture, top)])

    def _searched(
        self,
        picture: Picture,
        seen: list[SeenCard],
        region: Region,
        zoom: float,
        settles_for_less: bool = True,
    ) -> list[SeenCard]:
        """Return the cards, with those found by their landmarks in place of doubtful ones."""
        firm = [card for card in seen if card.face_up and _explained(card, seen)]
        places = [card.corners for card in firm]
        models = self._models if settles_for_less else None
        for found in search(picture, self._gallery, self._atlas, region, zoom, places, models):
            if not any(_clash(found.corners, card.corners) for card in firm):
                clear = np.zeros(4)
                outline = Outline(
                    found.corners, True, clear, clear, max(n.score for n in found.namings)
                )
                firm.append(_seen(picture, outline, found.namings))
                seen = [c for c in seen if not _clash(found.corners, c.corners)] + firm[-1:]
        return finding.in_order(seen)

    def _with_series(
        self, picture: Picture, seen: list[SeenCard], earlier: Sequence[SeenCard] = ()
    ) -> list[SeenCard]:
        if self._gallery.pictures_per_card == 1:
            return seen
        table: list[Series] = []
        for card in sorted(seen, key=lambda card: not card.certain):
            named = [half for half in card.halves if half.picture is not None]
            if not named or any(_clash(card.corners, c) for series in table for c in series.cards):
                continue
            start = [replace(half.naming, corners=half.corners) for half in named]
            pictures = chain(picture, self._gallery, start)
            series = as_series(picture, pictures, self._models)
            if series and not any(_runs_on(other, pictures) for other in seen):
                table.append(_as_it_lay(series, earlier))
        laid = [_seen(picture, *card) for series in table for card in series.laid(table)]
        laid = [next((card for card in seen if _same(card, new)), new) for new in laid]
        others = [card for card in seen if not any(_clash(card.corners, c.corners) for c in laid)]
        return finding.in_order(others + laid)

    def _named(self, picture: Picture, outline: Outline) -> SeenCard:
        count = self._gallery.pictures_per_card
        panels = inputs.panels(outline.corners, count)
        namings = [
            self._gallery.name(picture, corners) if covered < _LEGIBLE else Naming()
            for corners, covered in zip(panels, _cover(outline, count), strict=True)
        ]
        return _seen(picture, outline, namings)


def _as_it_lay(series: Series, earlier: Sequence[SeenCard]) -> Series:
    """Return the series with the same end on top as before, which a blur would make a toss-up."""
    leans = [
        np.sign((covered.corners - bare.corners).mean(axis=0) @ series.heading)
        for card in earlier
        if any(inputs.overlap(card.corners, corners) > 0.7 for corners in series.cards)
        for bare, covered in permutations(card.halves)
        if bare.legible and not covered.legible
    ]
    return replace(series, lean=series.lean + _AS_BEFORE * sum(leans))


def is_top(card: SeenCard, held: float = 0.2) -> bool:
    """Return whether it lies face up and whole, with less than `held` of it under fingers."""
    whole = all(half.legible for half in card.halves) and card.hidden.mean() < held
    return card.face_up and card.on_top and bool(whole)


def in_its_place(card: SeenCard, others: Sequence[SeenCard]) -> SeenCard | None:
    return next((o for o in others if inputs.overlap(card.corners, o.corners) > 0.7), None)


def _seen(picture: Picture, outline: Outline, namings: Sequence[Naming]) -> SeenCard:
    if outline.head_down:
        outline, namings = outline.turned(2), namings[::-1]
    count = len(namings)
    parts = zip(namings, _cover(outline, count), inputs.panels(outline.corners, count), strict=True)
    halves = [Half(n.picture, n.sureness, float(cover), corners, n) for n, cover, corners in parts]
    if count == 2 and halves[0].picture == halves[1].picture:  # No card shows a picture twice.
        weaker = int(halves[1].sureness < halves[0].sureness)
        halves[weaker] = replace(halves[weaker], picture=None, sureness=0)
    # A plain face can pass for a back, but a taught picture settles it.
    face_up = outline.face_up or any(half.picture is not None for half in halves)
    glimpse = _glimpse(picture, outline.corners)
    rest = outline.under, outline.hidden, outline.sureness
    return SeenCard(outline.corners, face_up, *rest, tuple(halves), glimpse)


def _cover(outline: Outline, count: int) -> Array:
    return np.asarray((outline.under + outline.hidden).reshape(count, -1).mean(axis=1).clip(0, 1))


def _explained(card: SeenCard, seen: Sequence[SeenCard]) -> bool:
    """Whether a closer look could add nothing: it is a back, or all that shows of it is known."""
    legible = [half.sureness == 1 for half in card.halves if half.legible]
    if not card.face_up or not (legible and all(legible)):
        return not card.face_up and card.on_top
    above = (other for other in seen if other is not card and set(other.pictures) != {None})
    return card.certain or any(_clash(card.corners, other.corners) for other in above)


def _is_a_sound_top(card: SeenCard) -> bool:
    return card.on_top and (card.skew < finding.MOST_SKEW or card.certain)


def _runs_on(card: SeenCard, pictures: Sequence[Naming]) -> bool:
    """Whether a whole card holds just one of a chain's pictures, and so only touches the rest."""
    held = sum(inputs.holds(card.corners, naming.corners.mean(axis=0)) for naming in pictures)
    return held == 1 and card.on_top and card.sureness > 0.8 and set(card.pictures) != {None}


def _same(first: SeenCard, second: SeenCard) -> bool:
    alike = (first.pictures, first.on_top) == (second.pictures, second.on_top)
    return alike and inputs.overlap(first.corners, second.corners) > 0.8


def _plausible(seen: list[SeenCard]) -> list[SeenCard]:
    def buried(card: SeenCard) -> bool:
        above = [other.corners for other in seen if other.certain and other is not card]
        shared = sum(inputs.shared_area(card.corners, other) for other in above)
        named = [half.corners.mean(axis=0) for half in card.halves if half.picture is not None]
        borrows = any(inputs.holds(other, middle) for other in above for middle in named)
        return not card.certain and (borrows or shared > 0.75 * inputs.area(card.corners))

    return [card for card in seen if _right_size(card.corners, seen) and not buried(card)]


def _right_size(corners: Points, seen: Sequence[SeenCard]) -> bool:
    """Return whether it is the size of the nearest sure card, as a cloth's square seldom is."""
    sure = [card for card in seen if card.certain]
    if not sure:
        return True
    nearest = min(sure, key=lambda card: float(np.linalg.norm(card.centre - corners.mean(axis=0))))
    return 1 / _SIZE_RATIO < inputs.area(corners) / inputs.area(nearest.corners) < _SIZE_RATIO


def _clash(first: Points, second: Points) -> bool:
    smaller = min(inputs.area(first), inputs.area(second))
    return inputs.shared_area(first, second) > 0.3 * smaller


def _glimpse(picture: Picture, corners: Points) -> Array:
    small = inputs.cut(picture, corners, _GLIMPSE).astype(np.float32)
    small -= small.mean(axis=(0, 1))
    return np.asarray(small / (small.std() + 6))
