"""A reading, in the game's own rows and columns."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from referee.core.board import WILDCARD, Square
from vision.arrays import Array
from vision.tiles.inputs import AT_EMPTY
from vision.tiles.reading import SURE, Reading

_SURELY_BLANK = 0.97
_NONE_LEFT = 0.02  # the chance that a letter's last tile was itself misread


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

    def tile_among(self, square: Square, unseen: Mapping[str, int]) -> tuple[str, float]:
        """Return the likeliest tile and its probability, given how many of each are still unseen.

        One that is plainly there stands though none is left, but is unsure: either may be misread.
        """
        top, left = self.reading.origin
        odds = self.reading.odds[square[0] - top, square[1] - left, :AT_EMPTY]
        symbols = self.reading.alphabet[:AT_EMPTY]
        weighed = odds * [1 if unseen.get(symbol, 0) > 0 else _NONE_LEFT for symbol in symbols]
        best = int(weighed.argmax())
        chance = float(weighed[best] / weighed.sum() * odds.sum())
        return symbols[best], chance if unseen.get(symbols[best], 0) > 0 else min(chance, 0.5)

    def could_be(self, letter: str, square: Square) -> bool:
        """Return whether the square's reading agrees with this letter, or is too unsure to say.

        A blank is the easiest thing to see where there is none, so it must be the surer.
        """
        best, confidence = self.tile_at(square)
        return best == letter or confidence < (_SURELY_BLANK if best == WILDCARD else SURE)

    def _squares(self, mask: Array) -> list[Square]:
        return [(row, col) for row, col in (np.argwhere(mask) + self.reading.origin).tolist()]
