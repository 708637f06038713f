"""What the camera saw of a move. An entry's `scope` holds ten numbers for each card."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from math import dist
from typing import Self

from referee.house.cards import PACKS, UNKNOWN, Card
from scorekeeper.accounts import Polygon
from scorekeeper.card_games.close_up import as_numbers, as_outline, card_length, close_up
from vision.arrays import Picture
from vision.faces.seen import Face, Look

_NUMBERED = (UNKNOWN, *sorted(PACKS["standard"]), *sorted(PACKS["uno"]))  # in saved games
_RECORD = 10

# In card lengths between centres. Cards that lie side by side are 0.7 apart.
ON_IT, BESIDE_IT = 0.62, 1.0


def card_of(face: Face) -> Card:
    """A guess is never ruled on."""
    return face.guess if face.sure else UNKNOWN


def is_near(face: Face, others: Iterable[Face], lengths: float = BESIDE_IT) -> bool:
    reach = lengths * card_length(face.outline)
    return any(dist(face.centre, other.centre) <= reach for other in others)


def is_scrap(face: Face, look: Look) -> bool:
    """An old card whose index is now half covered gets a wild guess, and seems to have landed."""
    tops = (other for other in look.faces if other.whole)
    return not face.sure and not face.whole and is_near(face, tops)


def reach_of(face: Face) -> float:
    """How far from a pile it is still played there. An unsure face beside one may be a back."""
    return BESIDE_IT if face.sure else ON_IT


@dataclass(frozen=True)
class Sighting:
    guess: Card
    sure: bool
    outline: Polygon


@dataclass(frozen=True)
class Evidence:
    sightings: tuple[Sighting, ...] = ()
    jpeg: bytes | None = None  # only on its way to the store

    @classmethod
    def of(cls, picture: Picture, faces: Sequence[Face]) -> Self:
        if not faces:
            return cls()
        jpeg, outlines = close_up(picture, [face.outline for face in faces])
        pairs = zip(faces, outlines, strict=True)
        return cls(tuple(Sighting(face.guess, face.sure, where) for face, where in pairs), jpeg)

    @property
    def scope(self) -> tuple[int, ...]:
        return tuple(
            number
            for one in self.sightings
            for number in (_NUMBERED.index(one.guess), int(one.sure), *as_numbers(one.outline))
        )

    @classmethod
    def from_scope(cls, scope: Sequence[int]) -> Self:
        records = (scope[start : start + _RECORD] for start in range(0, len(scope), _RECORD))
        return cls(tuple(Sighting(_NUMBERED[r[0]], bool(r[1]), as_outline(r[2:])) for r in records))
