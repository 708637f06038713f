"""What the camera saw of a move: a picture, and where each card lies in it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import cv2
import numpy as np

from referee.loonacy.cards import UNKNOWN, Card, PictureId
from scorekeeper.accounts import Polygon
from vision.arrays import Picture, Points
from vision.cards.reading import SeenCard
from vision.photos import as_jpeg

_SURE = 0.65
_CARD_PIXELS, _LONGEST_SIDE = 240, 1100
_MARGIN = 0.12  # card lengths
_WHOLE = 1000  # Outlines are saved in thousandths of the picture.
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
    def of(cls, seen: SeenCard, shares: Points) -> Self:
        return cls(card_of(seen), doubts_of(seen), tuple((x, y) for x, y in shares.tolist()))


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
            numbers += [round(share * _WHOLE) for corner in one.outline for share in corner]
        return (*numbers, *self.extra)

    @classmethod
    def from_scope(cls, scope: Sequence[int]) -> Self:
        end = 1 + _RECORD * scope[0] if scope else 0
        sightings = []
        for start in range(1, end, _RECORD):
            upper, lower, *rest = scope[start : start + _RECORD]
            doubts = tuple(p for p, flag in zip((upper, lower), rest, strict=False) if flag)
            corners = zip(rest[2::2], rest[3::2], strict=True)
            outline = tuple((x / _WHOLE, y / _WHOLE) for x, y in corners)
            sightings.append(Sighting((upper, lower), doubts, outline))
        return cls(tuple(sightings), tuple(scope[end:]))


def photographed(
    picture: Picture, cards: Sequence[SeenCard], extra: Sequence[int] = ()
) -> Evidence:
    """All but these cards is cut away or blurred, since hands are secret."""
    if not cards:
        return Evidence(extra=tuple(extra))
    length = max(card.length for card in cards)
    corners = np.concatenate([card.corners for card in cards])
    bounds = np.array(picture.shape[1::-1])
    low = np.clip(corners.min(axis=0) - _MARGIN * length, 0, bounds - 1).astype(int)
    high = np.clip(corners.max(axis=0) + _MARGIN * length, low + 1, bounds).astype(int)
    zoom = min(1, _CARD_PIXELS / length, _LONGEST_SIDE / (high - low).max())
    size = np.maximum(1, np.round((high - low) * zoom)).astype(int)
    crop = picture[low[1] : high[1], low[0] : high[0]]
    sharp = cv2.resize(crop, size.tolist(), interpolation=cv2.INTER_AREA)
    shown = np.zeros(sharp.shape[:2], np.uint8)
    for card in cards:
        widened = card.centre + (card.corners - card.centre) * (1 + 2 * _MARGIN)
        cv2.fillConvexPoly(shown, np.round((widened - low) * zoom).astype(np.int32), (1,))
    smear = max(3, round(0.4 * length * zoom))
    blurred = cv2.copyTo(sharp, shown, cv2.blur(sharp, (smear, smear)))
    sightings = tuple(Sighting.of(card, (card.corners - low) / (high - low)) for card in cards)
    return Evidence(sightings, tuple(extra), as_jpeg(blurred, quality=75))
