"""What the camera saw of a move: a picture, and where each card lies in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from referee.loonacy.cards import UNKNOWN, Card, PictureId
from scorekeeper.accounts import Polygon
from scorekeeper.card_games.close_up import as_numbers, as_outline, close_up
from vision.arrays import Picture
from vision.cards.reading import SeenCard

_SURE = 0.65
_RECORD = 12


def card_of(seen: SeenCard) -> Card:
    """A picture that is covered, face down or never taught is UNKNOWN."""
    upper, lower = (UNKNOWN if picture is None else picture for picture in seen.pictures)
    return upper, lower


def doubts_of(seen: SeenCard) -> tuple[PictureId, ...]:
    """The pictures that are only the camera's best guess."""
    return tuple(h.picture for h in seen.halves if h.picture is not None and h.sureness < _SURE)


@dataclass(frozen=True)
class Sighting:
    card: Card
    doubts: tuple[PictureId, ...]
    outline: Polygon

    @classmethod
    def of(cls, seen: SeenCard, outline: Polygon) -> Self:
        return cls(card_of(seen), doubts_of(seen), outline)


@dataclass(frozen=True)
class Evidence:
    """An entry's `scope` holds the number of sightings, twelve numbers for each, then `extra`."""

    sightings: tuple[Sighting, ...] = ()
    extra: tuple[int, ...] = ()  # the game's own
    jpeg: bytes | None = None  # only on its way to the store

    @property
    def scope(self) -> tuple[int, ...]:
        numbers = [len(self.sightings)]
        for one in self.sightings:
            numbers += [*one.card, *(int(picture in one.doubts) for picture in one.card)]
            numbers += as_numbers(one.outline)
        return (*numbers, *self.extra)

    @classmethod
    def from_scope(cls, scope: Sequence[int]) -> Self:
        end = 1 + _RECORD * scope[0] if scope else 0
        sightings = []
        for start in range(1, end, _RECORD):
            upper, lower, *rest = scope[start : start + _RECORD]
            doubts = tuple(p for p, flag in zip((upper, lower), rest, strict=False) if flag)
            sightings.append(Sighting((upper, lower), doubts, as_outline(rest[2:])))
        return cls(tuple(sightings), tuple(scope[end:]))


def photographed(
    picture: Picture, cards: Sequence[SeenCard], extra: Sequence[int] = ()
) -> Evidence:
    """All but these cards is cut away or blurred, since hands are secret."""
    if not cards:
        return Evidence(extra=tuple(extra))
    jpeg, outlines = close_up(picture, [card.corners for card in cards])
    return Evidence(tuple(map(Sighting.of, cards, outlines)), tuple(extra), jpeg)
