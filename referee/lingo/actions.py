"""What can happen in a game of Loony Lingo. Saved games hold these, field for field."""

from dataclasses import dataclass
from typing import TypeAlias

from referee.lingo.board import Direction, Run, Shape, Square


@dataclass(frozen=True)
class Tile:
    square: Square
    letter: str
    sure: bool = True
    handful: int = 0  # within a turn, tiles that were seen to arrive together share a number
    told: bool = False  # a player typed or corrected it


@dataclass(frozen=True)
class Claim:
    """That a play fits the theme. It is named by a square, so it outlives a corrected letter."""

    square: Square
    direction: Direction

    def names(self, play: Run) -> bool:
        return self.direction == play.direction and self.square in play.squares


@dataclass(frozen=True)
class Lay:
    tiles: tuple[Tile, ...]
    claims: tuple[Claim, ...] = ()

    @property
    def letters(self) -> dict[Square, str]:
        return {tile.square: tile.letter for tile in self.tiles}


@dataclass(frozen=True)
class Pass:
    inferred: bool = False  # nobody said so: it follows from who played next


@dataclass(frozen=True)
class SwapTheme:
    """The player to move takes another theme, and is still to move."""


@dataclass(frozen=True)
class Lift:
    """Older tiles leave the board. The points that they scored stand."""

    squares: tuple[Square, ...]


@dataclass(frozen=True)
class PutBack:
    """Lifted tiles return to their squares, and do not score a second time."""

    squares: tuple[Square, ...]


@dataclass(frozen=True)
class UseBoard:
    shape: Shape


Action: TypeAlias = Lay | Pass | SwapTheme | Lift | PutBack | UseBoard
