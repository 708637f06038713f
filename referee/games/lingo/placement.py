"""Where a turn's tiles may go."""

from collections.abc import Iterator, Mapping

from referee.core.board import WILDCARD, Board, Square
from referee.core.game import Foul
from referee.core.stock import RACK
from referee.core.tile_rules import JOIN_ON, NO_STACKING, ONE_RACK, joins_on, line_fouls


def placement_fouls(board: Board, new: Mapping[Square, str], may_stack: bool) -> tuple[Foul, ...]:
    return (*line_fouls(board, new), *_anchor(board, new), *_tiles(board, new, may_stack))


def _anchor(board: Board, new: Mapping[Square, str]) -> Iterator[Foul]:
    if joins_on(board, new):
        return
    if board.shape is None:
        if board.letters:
            yield JOIN_ON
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
        yield NO_STACKING
    if list(new.values()).count(WILDCARD) > 1:
        yield Foul("one-wildcard", "A turn may add only one blank or flipped tile.")
    if len(new) > RACK:
        yield ONE_RACK
