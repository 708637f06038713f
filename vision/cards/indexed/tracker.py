"""Which cards lie on the table, and whether one that is read is new to it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.cards.indexed.inputs import within
from vision.cards.indexed.names import NAMES
from vision.cards.indexed.seen import Face
from vision.cards.inputs import UNIT, area, cut, holds, on_card, overlap, shared_area, sides

# In card lengths.
_IN_PLACE, _NUDGED, _INDEX_SPAN = 0.035, 0.5, 0.2
_REMEMBERED_FOR = 4  # seconds; a hand that the table's colour hides is taken for an empty place
_MOST_BURIED = 120
_ARRIVED = 0.5  # of the card beneath; until then, what is coming is still on its way
_GLIMPSE, _MARKED = (48, 72), 0.3  # a change of this share of a card's contrast is no noise
_SPOTS = np.dstack(np.meshgrid(*[(np.arange(side) + 0.5) / side for side in _GLIMPSE]))


@dataclass(frozen=True, eq=False)
class Lying:
    face: Face
    glimpse: Array
    read_at: float

    def changed_in(self, picture: Picture, by: float = _MARKED) -> Array:
        """A mask over the card."""
        change = np.abs(_glimpse(picture, self.face.outline) - self.glimpse).max(axis=2)
        return np.asarray(cv2.blur(change, (3, 3)) > by)

    def has_an_index_in(self, picture: Picture) -> bool:
        """Whether any of its indices looks just as it did."""
        changed = self.changed_in(picture, _MARKED / 2)  # A small index is thin and faint.
        spots = within(self.face.outline, self.face.index)
        near = (np.abs(_SPOTS - spot) < (0.13, 0.11) for spot in spots)
        return any(not changed[part.all(axis=2)].any() for part in near)

    def shows_in(self, picture: Picture) -> bool:
        return self.changed_in(picture).mean() < 0.25 and self.has_an_index_in(picture)


class CardTracker:
    def __init__(self) -> None:
        self.lying: list[Lying] = []
        self._before: Picture | None = None  # from when a card last landed or went
        self._buried: list[Face] = []
        self._taken: list[tuple[Face, float]] = []

    @property
    def faces(self) -> tuple[Face, ...]:
        return tuple(card.face for card in self.lying)

    def settle(
        self,
        picture: Picture,
        time: float,
        found: Sequence[Face],
        is_hidden: Callable[[Face], bool],
    ) -> tuple[list[Face], list[Face]]:
        """Takes in a reading, lowest first, and says what has landed and what has gone.

        A hidden card is one that this reading could not have found.
        """
        self._taken = [(face, at) for face, at in self._taken if 0 <= time - at < _REMEMBERED_FOR]
        missing, new, now = list(self.lying), list(found), {old: old for old in self.lying}
        for same in (_is_unmoved, _is_misread, _is_nudged):
            for face in list(new):
                alike = (old for old in missing if same(old, face, picture))
                if old := min(alike, key=lambda old: _apart(old.face, face), default=None):
                    missing.remove(old)
                    new.remove(face)
                    if same is not _is_unmoved or not is_hidden(old.face):
                        kept = old.face if old.face.sure else face
                        face = replace(face, guess=kept.guess, sure=kept.sure)
                        now[old] = Lying(face, _glimpse(picture, face.outline), time)
        back = [face for face in new if self._is_back(face)]
        landed = [face for face in new if face not in back and not self._is_a_scrap(face, picture)]
        landed = [face for face in landed if not self._is_a_patchwork(face, landed)]
        new = [*back, *landed]
        gone = []
        for old in missing:
            if all(any(holds(face.outline, at) for face in landed) for at in old.face.index):
                gone.append(now.pop(old).face)
            elif is_hidden(old.face):
                continue
            elif old.shows_in(picture):
                now[old] = replace(old, read_at=time)
            else:
                gone.append(now.pop(old).face)
        self.lying = [_beneath(card, landed) for card in now.values()]
        self.lying += [Lying(face, _glimpse(picture, face.outline), time) for face in new]
        self._remember(gone, time)
        if landed or gone:
            self._before = picture
        return landed, gone

    def newcomer(self, found: Sequence[Face]) -> Face | None:
        """The one card that has come onto a pile, if the pile itself has not moved."""

        def was_there(face: Face) -> bool:
            # An index that was on show may now be half covered, and so be read as anything.
            namesakes = (old for old in self._buried if old.guess == face.guess)
            return any(_in_place(old, face) for old in (*self.faces, *namesakes))

        match [face for face in found if face.sure and not was_there(face)]:
            case [face] if all(old.guess != face.guess for old in (*self.faces, *self._buried)):
                return face if any(_covered(old, face) > _ARRIVED for old in self.faces) else None
        return None

    def _is_back(self, face: Face) -> bool:
        """Whether it lay here all along, and has only come to light again."""
        for old in reversed([*self._buried, *(taken for taken, _ in self._taken)]):
            shuffled = not face.whole and old in self._buried and _apart(old, face) < _NUDGED
            if old.guess == face.guess and (_in_place(old, face) or shuffled):
                self._buried = [other for other in self._buried if other is not old]
                return True
        return False

    def _is_a_scrap(self, face: Face, picture: Picture) -> bool:
        """Whether it is only a glimpse of something, or an old index that lies half covered."""
        if face.whole or not face.sure:
            return not face.whole
        pile = [old for old in (*self.faces, *self._buried) if overlap(old.outline, face.outline)]
        if pile and self._before is not None and self._before.shape == picture.shape:
            earlier = Lying(face, _glimpse(self._before, face.outline), 0)
            if earlier.has_an_index_in(picture):
                return True
        twins = (old for old in self.faces if overlap(old.outline, face.outline) > 0.7)
        return any(_in_place(old, face) and _may_be_confused(old, face) for old in twins)

    def _is_a_patchwork(self, face: Face, landed: Sequence[Face]) -> bool:
        """On a white pile, an old rank beside a new card's pip can pass for a card between them."""
        if face.whole or len(face.index) > 1 or face.guess in NAMES["uno"]:
            return False
        layers = self.faces, [other for other in landed if other.whole]
        return all(any(overlap(face.outline, o.outline) > 0.5 for o in layer) for layer in layers)

    def _remember(self, gone: Sequence[Face], time: float) -> None:
        buried, self._buried = [*self._buried[-_MOST_BURIED:], *gone], []
        for old in buried:
            if any(_covered(old, face) > 0.1 for face in self.faces):
                self._buried.append(old)
            elif old in gone:
                self._taken.append((old, time))


def length(face: Face) -> float:
    return max(1.0, float(sides(face.outline).max()))


def index_areas(face: Face) -> list[Points]:
    return [at + (UNIT - 0.5) * _INDEX_SPAN * length(face) for at in face.index]


def _may_be_confused(one: Face, other: Face) -> bool:
    """Half of an Uno index may pass for another mark, but not for another colour."""
    colours = {face.guess.partition("-")[0] for face in (one, other)}
    return one.guess not in NAMES["uno"] or len(colours) == 1 or "wild" in colours


def _is_unmoved(old: Lying, face: Face, picture: Picture) -> bool:
    return old.face.guess == face.guess and _in_place(old.face, face)


def _is_misread(old: Lying, face: Face, picture: Picture) -> bool:
    if not _in_place(old.face, face):
        return False
    return old.shows_in(picture) and old.changed_in(picture).mean() < 0.01


def _is_nudged(old: Lying, face: Face, picture: Picture) -> bool:
    if old.face.guess != face.guess or _apart(old.face, face) > _NUDGED:
        return False
    if face.guess not in NAMES["uno"]:  # One white margin is too like another to tell by.
        return True
    # A card that has moved bares what was under it. One under its twin peeks out unchanged.
    spots = within(face.outline, on_card(old.face.outline, _SPOTS))
    peeking = (np.abs(spots - 0.5) > (0.53, 0.52)).any(axis=2)
    return bool(peeking.mean() < 0.02 or old.changed_in(picture)[peeking].mean() > 0.3)


def _in_place(old: Face, new: Face) -> bool:
    gaps = np.linalg.norm(old.index[:, None] - new.index, axis=2).min(
        axis=int(len(old.index) < len(new.index))
    )
    if len(old.index) == len(new.index) == 1 and gaps.max() > _NUDGED * length(old):
        return _apart(old, new) < 2 * _IN_PLACE  # The hand that hid one end now hides the other.
    return bool(gaps.max() < _IN_PLACE * length(old))


def _apart(first: Face, second: Face) -> float:
    return float(np.linalg.norm(first.centre - second.centre)) / length(first)


def _covered(lower: Face, upper: Face) -> float:
    return shared_area(lower.outline, upper.outline) / max(area(lower.outline), 1)


def _beneath(card: Lying, landed: Sequence[Face]) -> Lying:
    if card.face.whole and any(face.whole and _covered(card.face, face) > 0.1 for face in landed):
        return replace(card, face=replace(card.face, whole=False))
    return card


def _glimpse(picture: Picture, outline: Points) -> Array:
    """The card, with its own white as 1, so that exposure makes no difference."""
    small = cut(picture, outline, _GLIMPSE).astype(np.float32)
    white = np.percentile(small[::3, ::3], 92, axis=(0, 1)).astype(np.float32)
    return np.asarray(small / (white + 8))
