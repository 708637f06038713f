"""A reading, in the game's own rows and columns."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from referee.core.board import WILDCARD, Square
from vision.arrays import Array
from vision.tiles.reading import SURE, Reading

_SURELY_BLANK = 0.97


@dataclass(frozen=True)
class BoardLook:
    reading: Reading

    @cached_property
    def chances(self) -> dict[Square, float]:
        """The probability of a tile on each square that can be seen."""
        visible = self.reading.visible
        occupied = self.reading.occupied[visible].tolist()
        return dict(zip(self._squares(visible), occupied, strict=True))

    @cached_property
    def hidden(self) -> frozenset[Square]:
        return frozenset(self._squares(~self.reading.visible))

    def where(self, test: Callable[[float], bool]) -> frozenset[Square]:
        return frozenset(square for square, chance in self.chances.items() if test(chance))

    def covers(self, square: Square) -> bool:
        return square in self.chances or square in self.hidden

    def tile_at(self, square: Square) -> tuple[str, float]:
        top, left = self.reading.origin
        return self.reading.tile_at((square[0] - top, square[1] - left))

    def could_be(self, letter: str, square: Square) -> bool:
        """Return whether the square's reading agrees with this letter, or is too unsure to say.

        A blank is the easiest thing to see where there is none, so it must be the surer.
        """
        best, confidence = self.tile_at(square)
        return best == letter or confidence < (_SURELY_BLANK if best == WILDCARD else SURE)

    def _squares(self, mask: Array) -> list[Square]:
        return [(row, col) for row, col in (np.argwhere(mask) + self.reading.origin).tolist()]
