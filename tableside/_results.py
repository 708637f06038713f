"""What the public API takes, returns and raises."""

import io
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Literal, Self, TypeAlias

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray
    from PIL.Image import Image

Photo: TypeAlias = "str | os.PathLike[str] | bytes | Image | NDArray[np.uint8]"


class TablesideError(Exception):
    """An input could not be read. The message says why, and what to do."""


class _Drawable:
    """The means to draw is no field, so that readings still compare and convert as plain data."""

    _drawing: "Callable[[], Image] | None" = None

    def draw(self) -> "Image":
        """Return the picture, with what was read drawn on it."""
        if self._drawing is None:
            raise TablesideError("This reading was not made from a picture.")
        return self._drawing()

    def _drawn_by(self, drawing: "Callable[[], Image]") -> Self:
        object.__setattr__(self, "_drawing", drawing)
        return self

    def _repr_jpeg_(self) -> bytes | None:
        """A notebook shows this."""
        if self._drawing is None:
            return None
        self.draw().save(buffer := io.BytesIO(), "JPEG", quality=85)
        return buffer.getvalue()


@dataclass(frozen=True, kw_only=True)
class BoardReading(_Drawable):
    """Rows and columns count from 0, with the board turned so that its letters stand upright."""

    rows: tuple[str, ...]
    """`.` is an empty square, and `*` a blank or flipped tile."""
    unsure: tuple[tuple[int, int], ...]
    """The (row, column) of each square that holds only a best guess."""
    confidence: tuple[tuple[float, ...], ...]
    """For each square, from 0 to 1."""
    cut_off: bool = False
    """Whether the board or a word may go on beyond the picture."""
    grid_in_doubt: bool = False
    """Whether the rows or columns may all be one off, which makes every square unsure."""


@dataclass(frozen=True, kw_only=True)
class Card:
    name: str | None
    """Such as `10H`, `red-7` or `Owl + Cat`. None unless all of it is known for sure."""
    pictures: tuple[str | None, ...]
    """The name of each of its pictures, or None for one that is unknown."""
    corners: tuple[tuple[int, int], ...]
    """Four (x, y) points, in the picture that `draw` returns."""
    guess: str | None = None
    """The likeliest name of a playing card or Uno card, sure or not."""


@dataclass(frozen=True, kw_only=True)
class CardsReading(_Drawable):
    cards: tuple[Card, ...]
    """Those that lie face up."""


@dataclass(frozen=True, kw_only=True)
class MatchReading(_Drawable):
    match: bool | None
    """Whether the two top cards share a picture. None if that cannot be told."""
    shared: tuple[str, ...]
    cards: tuple[Card, ...]
    doubt: str | None
    """Why it cannot be told."""


@dataclass(frozen=True, kw_only=True)
class Event:
    """Something that happened in a game. docs/events.md says which kind has which fields."""

    kind: Literal[
        "game",
        "turn",
        "move",
        "amended",
        "taken-back",
        "foul",
        "dispute",
        "ruling",
        "notice",
        "end",
    ]
    game: str
    time: float
    """Seconds since the first frame."""
    scores: Mapping[str, int] | None
    """Each player's total, in a game that counts any."""
    text: str = ""
    player: str | None = None
    move: int | None = None
    action: str | None = None
    points: int | None = None
    tiles: tuple[Mapping[str, int | str], ...] = ()
    cards: tuple[object, ...] = ()
    rule: str | None = None
    stands: bool | None = None
    players: tuple[str, ...] = ()
    winners: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Turn:
    time: datetime
    player: str | None
    text: str
    points: int | None
    scores: tuple[int, ...] | None
    """The totals after it, in the order of the players."""


@dataclass(frozen=True, kw_only=True)
class SavedGame:
    game: str
    started: datetime
    players: tuple[str, ...]
    scores: tuple[int, ...] | None
    winners: tuple[str, ...] | None
    """None if it is unfinished."""
    turns: tuple[Turn, ...]
