"""Where a turn's tiles may go."""

from collections.abc import Iterator, Mapping

from referee.core.board import WILDCARD, Board, Square, in_one_line, neighbours
from referee.core.game import Foul
from referee.core.stock import RACK


def placement_fouls(board: Board, new: Mapping[Square, str], may_stack: bool) -> tuple[Foul, ...]:
    return (*_line(board, new), *_anchor(board, new), *_tiles(board, new, may_stack))


def _line(board: Board, new: Mapping[Square, str]) -> Iterator[Foul]:
    if not in_one_line(new):
        yield Foul("one-line", "A turn's tiles go in one row or one column.")
    elif len(new) > 1 and not any(new.keys() <= set(p.squares) for p in board.plus(new).plays(new)):
        yield Foul("no-gaps", "A turn's tiles leave no empty square between them.")


def _anchor(board: Board, new: Mapping[Square, str]) -> Iterator[Foul]:
    if any(near in board.letters for square in new for near in (square, *neighbours(square))):
        return
    if board.shape is None:
        if board.letters:
            yield Foul("join-on", "Tiles join older ones.")
            return
    elif not new.keys() & board.starting_squares:
        corner = "a corner or the centre" if board.centre else "a corner"
        if board.letters:
            yield Foul("join-on", f"Tiles join older ones, or start afresh on {corner}.")
        else:
            yield Foul("first-square", f"The first turn covers {corner}.")
    if len(new) < 2:
        yield Foul("two-to-start", "A fresh start takes at least two tiles.")


def _tiles(board: Board, new: Mapping[Square, str], may_stack: bool) -> Iterator[Foul]:
    if new.keys() & board.letters.keys() and not may_stack:
        yield Foul("no-stacking", "A tile may not go on top of another.")
    if list(new.values()).count(WILDCARD) > 1:
        yield Foul("one-wildcard", "A turn may add only one blank or flipped tile.")
    if len(new) > RACK:
        yield Foul("one-rack", f"A rack holds only {RACK} tiles.")
