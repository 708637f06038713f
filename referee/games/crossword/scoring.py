"""What a turn scores, word by word."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import prod
from typing import Literal

from referee.core.board import WILDCARD, Board, Run, Square
from referee.core.edition import Edition
from referee.core.game import Seat
from referee.core.stock import RACK
from referee.core.tile_game import Struck, Tile

ALL_SEVEN = 50
_TIMES = "\N{MULTIPLICATION SIGN}"


@dataclass(frozen=True)
class Word:
    tiles: tuple[str, ...]  # a blank is its letter in lower case, or `*` until it is named
    points: int
    working: str  # the sum, tile by tile

    @property
    def text(self) -> str:
        return "".join(self.tiles)


@dataclass(frozen=True)
class Turn:
    seat: Seat
    kind: Literal["play", "pass", "exchange", "forfeit"]
    tiles: tuple[Tile, ...] = ()
    plays: tuple[Word, ...] = ()
    struck: Struck | None = None

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(word.text for word in self.plays)

    @property
    def bonus(self) -> int:
        return ALL_SEVEN if len(self.tiles) == RACK else 0

    @property
    def worth(self) -> int:
        """What it scores if it stands."""
        return sum(word.points for word in self.plays) + self.bonus

    @property
    def score(self) -> int:
        return 0 if self.struck else self.worth


def words_made(
    edition: Edition, board: Board, new: Collection[Square], blanks: Mapping[Square, str]
) -> tuple[Word, ...]:
    """Return the words that hold a new tile, on a board where those already lie."""

    def scored(run: Run) -> Word:
        letters = [board.letters[square] for square in run.squares]
        premiums = [edition.premium(s) if s in new else (1, 1) for s in run.squares]
        terms = [(edition.value_of([a]), p[0]) for a, p in zip(letters, premiums, strict=True)]
        factor = prod(word for _, word in premiums)
        points = factor * sum(value * times for value, times in terms)
        working = " + ".join(f"{v}{_TIMES}{times}" if times > 1 else str(v) for v, times in terms)
        working = f"({working}) {_TIMES} {factor}" if factor > 1 else working
        named = zip(letters, (blanks.get(s) or WILDCARD for s in run.squares), strict=True)
        tiles = tuple(name.lower() if letter == WILDCARD else letter for letter, name in named)
        return Word(tiles, points, f"{working} = {points}")

    return tuple(map(scored, board.plays(new)))
