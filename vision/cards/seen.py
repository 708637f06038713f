"""Cards as a namer reads them and the tracker reports them, whatever the pack."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from math import dist
from typing import Generic, Protocol, Self, TypeAlias

import numpy as np
from typing_extensions import TypeVar

from vision.arrays import Array, Picture, Points
from vision.cards.inputs import area, holds, shared_area, sides, within

Box: TypeAlias = Array  # a top left and a bottom right corner

BACK = "back"  # the name of any card that lies face down

_CLEAR_OF_EDGE = 0.06  # of a card


@dataclass(frozen=True, eq=False)
class Face:
    """One card, however much of it shows."""

    guess: str  # such as `10H` or `red-draw2`
    sure: bool
    outline: Points  # four corners; estimated where the card is covered
    index: Points  # the centre of each index or picture that names it
    whole: bool  # whether nothing lies on it
    is_mirrored: bool = field(default=False, kw_only=True)  # whether the camera seems to be
    # The tracker fills in the rest.
    track: int = field(default=0, kw_only=True)  # the same for as long as it is on the table
    since: float = field(default=0, kw_only=True)  # when it was first seen in this place
    side: float | None = field(default=None, kw_only=True)  # of the arm that laid it, if plain
    after_a_gap: bool = field(default=False, kw_only=True)  # another may have come first, unread

    @cached_property
    def centre(self) -> Points:
        middle: Points = self.outline.mean(axis=0)
        return middle

    @cached_property
    def length(self) -> float:
        return max(1.0, float(sides(self.outline).max()))

    @property
    def is_back(self) -> bool:
        return self.guess == BACK

    @property
    def is_plain(self) -> bool:
        """Whether one reading is enough to name it, since both of its ends were read."""
        return self.sure and self.whole and len(self.index) > 1

    def apart(self, other: "Face") -> float:
        """Return the card lengths between their centres."""
        return dist(self.centre, other.centre) / self.length

    def share_under(self, other: "Face") -> float:
        return shared_area(self.outline, other.outline) / max(area(self.outline), 1)

    def may_be(self, other: Self) -> bool:
        """Return whether the two could be readings of one card."""
        return self.guess == other.guess


OwnFace = TypeVar("OwnFace", bound=Face)
_Shown = TypeVar("_Shown", bound=Face, covariant=True, default=Face)


@dataclass(frozen=True, eq=False)
class Look(Generic[_Shown]):
    """The table, once something on it has changed and come to rest.

    A card that was carried elsewhere is among both the gone and the landed, on the same track.
    One that was turned over keeps its track too.
    One that was nudged, or has come to light again, is in neither.
    """

    picture: Picture
    faces: tuple[_Shown, ...]  # all that show face up
    landed: tuple[_Shown, ...] = ()  # those that were not there before, the lowest first
    gone: tuple[_Shown, ...] = ()  # those now covered or taken away
    time: float | None = None  # seconds; None for a photo
    backs: tuple[Face, ...] = ()  # all that show face down
    laid_down: tuple[Face, ...] = ()  # those that are new to the table, the uncovered last
    drawn_from: tuple[Face, ...] = ()  # those that a hand came to and left, with its side
    misread: tuple[_Shown, ...] = ()  # those that landed in haste just before, and were never there


class Namer(Protocol[_Shown]):
    def __call__(
        self, picture: Picture, box: Box | None = None, lying: Sequence[Face] = (), effort: int = 0
    ) -> Sequence[_Shown]:
        """Return the cards in a box, or in all of the picture, the lowest first.

        `lying` is what the table showed until now, and `effort` counts the reads that left a doubt.
        """


def adjusted(namer: Namer[Face], adjust: Callable[[Face], Face | None]) -> Namer[Face]:
    """Return a namer that passes each face through `adjust`, and leaves it out if that is None."""

    def read(
        picture: Picture, box: Box | None = None, lying: Sequence[Face] = (), effort: int = 0
    ) -> list[Face]:
        return [face for face in map(adjust, namer(picture, box, lying, effort)) if face]

    return read


def lowest_first(faces: Iterable[OwnFace]) -> tuple[OwnFace, ...]:
    """Return the faces from the bottom up. One whose index shows inside another lies on it."""
    listed = list(faces)

    def height(face: OwnFace) -> tuple[bool, int, float]:
        others = [other for other in listed if other is not face and face.share_under(other)]
        over = sum(is_inside(other.outline, face.index) for other in others)
        under = sum(is_inside(face.outline, other.index) for other in others)
        return face.whole, over - under, face.centre[0]

    return tuple(sorted(listed, key=height))


def is_inside(outline: Points, points: Points, edge: Array | float = _CLEAR_OF_EDGE) -> bool:
    """Return whether any of the points lies on a card, clear of its edge."""
    return bool((np.abs(within(outline, points) - 0.5) < 0.5 - edge).all(axis=1).any())


def is_buried(lower: Face, above: Sequence[Face]) -> bool:
    """Return whether each of a card's indices lies under one of these that is whole."""
    return all(any(f.whole and holds(f.outline, index) for f in above) for index in lower.index)
