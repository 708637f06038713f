"""What every game's watcher does: it turns pictures into changes, made through the manager."""

from dataclasses import dataclass
from typing import Protocol

from scorekeeper.errors import Refused
from vision.arrays import Picture, Points
from vision.capture.video import FRAME_GAP, Frame
from vision.tiles.grid import Grid


class Unclear(Refused):
    """The table cannot be taken as it lies. The message says what to do about it."""


class Waiting(Unclear):
    """Nothing is wrong, but there is more to come."""


@dataclass(frozen=True)
class Sight:
    """What the camera makes of the table just now."""

    grid: Grid | None = None
    problem: str | None = None
    blind: bool = True  # whether nothing can be taken from this view
    closes_in: float | None = None  # seconds
    cards: tuple[Points, ...] = ()  # the outlines of those that a card game follows
    note: str | None = None  # what it is waiting for
    frame_gap: float = FRAME_GAP  # seconds until the next frame is wanted

    @property
    def stirring(self) -> bool:
        """Whether there may be news at any moment."""
        return self.frame_gap < FRAME_GAP


class Watcher(Protocol):
    """For one thread at a time. `by_hand` is where the players say that the board is."""

    sight: Sight

    def see_frame(self, frame: Frame, by_hand: Grid | None = None) -> None: ...

    def see_photo(self, picture: Picture, by_hand: Grid | None = None) -> None:
        """Take a photo as a whole turn, or raise `Refused` if nothing can be made of it."""
