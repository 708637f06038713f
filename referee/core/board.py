"""Tiles on squares, and the runs that they form."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Literal, Self, TypeAlias

Square: TypeAlias = tuple[int, int]  # row, column
Shape: TypeAlias = tuple[int, int]  # rows, columns
Direction: TypeAlias = Literal["across", "down"]

WILDCARD, EMPTY = "*", "."
SIDES = range(5, 22)  # of a printed board, in squares
_IMPROV_REACH = 60  # squares, which is over a metre each way
_STEPS: Mapping[Direction, Square] = {"across": (0, 1), "down": (1, 0)}


@dataclass(frozen=True)
class Run:
    """Touching tiles in one line, from end to end."""

    direction: Direction
    squares: tuple[Square, ...]
    word: str


@dataclass(frozen=True)
class Board:
    shape: Shape | None  # None in improv mode, where tiles may go in any direction from (0, 0)
    letters: Mapping[Square, str] = field(default_factory=dict)
    origin: Square = (0, 0)  # the top left square, of a board that was first seen cut off

    @classmethod
    def from_rows(cls, *rows: str) -> Self:
        letters = {
            (row, col): letter
            for row, text in enumerate(rows)
            for col, letter in enumerate(text)
            if letter != EMPTY
        }
        return cls((len(rows), len(rows[0])), letters)

    @property
    def rows(self) -> tuple[str, ...]:
        rows, cols = self.extent()
        return tuple("".join(self.letters.get((r, c), EMPTY) for c in cols) for r in rows)

    def extent(self, margin: int = 0) -> tuple[range, range]:
        """The rows and columns of a printed board; or else of the tiles, with a margin."""
        if self.shape:
            top, left = self.origin
            return range(top, top + self.shape[0]), range(left, left + self.shape[1])
        rows, cols = zip(*self.letters or [(0, 0)], strict=True)
        return (
            range(min(rows) - margin, max(rows) + margin + 1),
            range(min(cols) - margin, max(cols) + margin + 1),
        )

    @property
    def centre(self) -> Square | None:
        (rows, cols), (top, left) = self.shape or (0, 0), self.origin
        return (top + rows // 2, left + cols // 2) if rows % 2 and cols % 2 else None

    @property
    def starting_squares(self) -> frozenset[Square]:
        """Where a turn may begin without joining anything: free corners, and a free centre."""
        if self.shape is None:
            return frozenset()
        return frozenset(s for s in (*self.corners, self.centre) if s and s not in self.letters)

    @property
    def corners(self) -> frozenset[Square]:
        rows, cols = self.extent()
        return frozenset(product((rows[0], rows[-1]), (cols[0], cols[-1])))

    def has(self, square: Square) -> bool:
        if self.shape is None:
            return max(map(abs, square)) <= _IMPROV_REACH
        rows, cols = self.extent()
        return square[0] in rows and square[1] in cols

    def from_top_left(self, square: Square) -> Square:
        """Return the square's row and column as counted from the board's `origin`."""
        return square[0] - self.origin[0], square[1] - self.origin[1]

    def plus(self, letters: Mapping[Square, str]) -> "Board":
        return Board(self.shape, {**self.letters, **letters}, self.origin)

    def minus(self, squares: Collection[Square]) -> "Board":
        kept = {s: v for s, v in self.letters.items() if s not in squares}
        return Board(self.shape, kept, self.origin)

    def run_through(self, square: Square, direction: Direction) -> Run:
        (row, col), (down, across) = square, _STEPS[direction]
        while (row - down, col - across) in self.letters:
            row, col = row - down, col - across
        squares = []
        while (row, col) in self.letters:
            squares.append((row, col))
            row, col = row + down, col + across
        return Run(direction, tuple(squares), "".join(self.letters[s] for s in squares))

    def plays(self, new: Collection[Square]) -> tuple[Run, ...]:
        """Each run of two or more that holds a new tile, the one with the most new tiles first."""
        runs = dict.fromkeys(self.run_through(s, way) for way in _STEPS for s in sorted(new))
        plays = (run for run in runs if len(run.squares) > 1)
        return tuple(sorted(plays, key=lambda run: -sum(s in new for s in run.squares)))


def neighbours(square: Square) -> Iterator[Square]:
    row, col = square
    yield from ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1))


def in_one_line(squares: Collection[Square]) -> bool:
    return len({row for row, _ in squares}) <= 1 or len({col for _, col in squares}) <= 1
