"""Cards for the page to draw. A diagram carries its own pictures, so it needs no deck."""

from dataclasses import dataclass

from referee.core.game import Seat
from referee.core.picture_cards import Card, PictureId
from scorekeeper.cards.taught.notes import Face


@dataclass(frozen=True)
class Group:
    label: str
    cards: tuple[Card, ...] = ()
    note: str = ""
    seat: Seat | None = None  # gives it the player's colour
    face_down: int = 0  # drawn as one back, with the number
    series: bool = False  # each card covers the lower picture of the one before
    linked: tuple[PictureId, ...] = ()  # ringed in green
    faulty: tuple[int, ...] = ()  # places in `cards`, ringed in red


@dataclass(frozen=True)
class Diagram:
    groups: tuple[Group, ...]
    faces: tuple[Face, ...]
