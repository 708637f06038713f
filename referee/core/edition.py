"""A printed set of tiles and its board. Saved games hold this, field for field."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from referee.core.board import SIDES, WILDCARD, Shape, Square
from referee.core.game import Impossible
from referee.core.stock import MOST_TILES, RACK

# What each kind of square multiplies a letter by, and a word.
PREMIUMS = {
    ".": (1, 1),
    "d": (2, 1),
    "t": (3, 1),
    "q": (4, 1),
    "D": (1, 2),
    "T": (1, 3),
    "Q": (1, 4),
}
MOST_LETTERS, LONGEST_LETTER, MOST_VALUE = 60, 2, 99
_FEWEST_TILES = 4 * RACK


class Letter(NamedTuple):
    symbol: str  # two characters, on a tile such as CH
    tiles: int
    value: int


@dataclass(frozen=True)
class Edition:
    name: str
    letters: tuple[Letter, ...]
    blanks: int
    board: tuple[str, ...]  # a row of `PREMIUMS` each

    @property
    def values(self) -> dict[str, int]:
        return {letter.symbol: letter.value for letter in self.letters}

    @property
    def tiles(self) -> Counter[str]:
        return Counter({one.symbol: one.tiles for one in self.letters} | {WILDCARD: self.blanks})

    @property
    def shape(self) -> Shape:
        return len(self.board), len(self.board[0])

    def premium(self, square: Square) -> tuple[int, int]:
        return PREMIUMS[self.board[square[0]][square[1]]]

    def value_of(self, tiles: Iterable[str]) -> int:
        values = self.values
        return sum(values.get(tile, 0) for tile in tiles)

    def check(self) -> None:
        """Raise `Impossible` unless a game could be played with it."""
        if not 1 <= len(self.letters) <= MOST_LETTERS:
            raise Impossible(f"An edition has between 1 and {MOST_LETTERS} letters.")
        for symbol, tiles, value in self.letters:
            if not symbol.isalpha() or len(symbol) > LONGEST_LETTER:
                raise Impossible(f"A tile shows one letter or two, and “{symbol[:9]}” is neither.")
            if sum(symbol == other.symbol for other in self.letters) > 1:
                raise Impossible(f"{symbol} is in the table twice.")
            if tiles < 1 or not 0 <= value <= MOST_VALUE:
                raise Impossible(f"Give {symbol} at least one tile, worth 0 to {MOST_VALUE}.")
        if self.blanks < 0 or not _FEWEST_TILES <= self.tiles.total() <= MOST_TILES:
            raise Impossible(f"A set has between {_FEWEST_TILES} and {MOST_TILES} tiles.")
        sides = {len(self.board), *map(len, self.board)}
        if len(sides) > 1 or (side := sides.pop()) not in SIDES or side % 2 == 0:
            raise Impossible(f"A board is square, with an odd side of {SIDES[0]} to {SIDES[-1]}.")
        if set("".join(self.board)) - PREMIUMS.keys():
            raise Impossible(f"A square of the board is one of {' '.join(PREMIUMS)}.")
