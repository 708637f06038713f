"""From a reading of the board to the tiles that have come and gone."""

from dataclasses import replace

import numpy as np

from referee.lingo.actions import Lay, Tile
from referee.lingo.board import WILDCARD, Board, Square
from referee.lingo.placement import RACK
from scorekeeper.errors import Refused
from scorekeeper.lingo.doubts import likeliest_turn
from scorekeeper.lingo.sitting import Seen, Sitting, without
from vision.arrays import Array
from vision.tiles.reading import SURE, Reading

_SURELY_EMPTY = 0.03
_SURELY_BLANK = 0.97
_POSSIBLE = 0.04


class OtherBoard(Refused):
    """What is in view is not this game's board, so nothing is taken from it."""


def after_seeing(sitting: Sitting, reading: Reading, picture: bytes | None) -> Sitting:
    """`reading` has the rows and columns of the game so far."""
    state, before = sitting.log.state, sitting.seen
    present = _where(reading.visible & (reading.occupied > 0.5))
    empty = _where(reading.visible & (reading.occupied < _SURELY_EMPTY))
    missing = empty & state.board.letters.keys()
    _check_same_board(sitting, reading, missing)
    gone = _gone(sitting, reading, missing & before.witnessed)
    if all(sitting.laid[square].told for square in gone):
        gone = frozenset()  # The players have vouched for these, so they leave only with others.
    back = {
        s: letter
        for s, letter in state.lifted.items()
        if s in present and _could_be(letter, s, reading)
    }
    board = Board(reading.shape, state.board.letters).minus(gone).plus(back)

    notes = replace(
        sitting.notes,
        typed=without(sitting.notes.typed, empty & {tile.square for tile in before.new}),
        denied=_still_denied(sitting.notes.denied, reading, empty),
        erased=_still_denied(sitting.notes.erased, reading, empty),
        held=sitting.notes.held - empty,
    )
    ruled_out = {*board.letters, *(tile.square for tile in (*notes.denied, *notes.erased))}
    possible = _where(reading.visible & (reading.occupied > _POSSIBLE)) - ruled_out
    new = likeliest_turn(board, reading, possible)
    seen = Seen(
        new=_as_tiles(new, reading, before.new),
        gone=gone,
        back=frozenset(back),
        doubtful=frozenset(s for s in possible - new if reading.occupied[s] > 1 - SURE),
        shape=reading.shape,
        picture=picture,
        witnessed=before.witnessed | present | new,
    )
    return Sitting(sitting.log, notes, seen)


def _check_same_board(sitting: Sitting, reading: Reading, missing: frozenset[Square]) -> None:
    board = sitting.log.state.board
    if board.letters and reading.shape != board.shape:
        seen, ours = (f"{rows} by {cols}" for rows, cols in (reading.shape, board.shape))
        raise OtherBoard(
            f"That board is {seen} and this game's is {ours}: show all of it, or start a new game."
        )
    photographed = {tile.square for tile in sitting.laid.values() if not tile.told}
    # A turn can be taken back, but only one that the camera has seen since it started.
    allowed = RACK if missing & sitting.seen.witnessed else 0
    if len(missing & photographed) > max(allowed, len(board.letters) / 2):
        raise OtherBoard(
            "Most of this game's tiles are not in view: show its board, or start a new game."
        )


def _as_tiles(
    new: frozenset[Square], reading: Reading, earlier: tuple[Tile, ...]
) -> tuple[Tile, ...]:
    """Provisional tiles keep their place in the order of arrival, and outlast being hidden."""
    handfuls = {tile.square: tile.handful for tile in earlier}
    latest = max(handfuls.values(), default=-1) + 1
    tiles = [tile for tile in earlier if _out_of_sight(tile.square, reading)]
    for square in sorted(new):
        letter, confidence = reading.tile_at(square)
        tiles.append(Tile(square, letter, confidence >= SURE, handfuls.get(square, latest)))
    return tuple(tiles)


def _where(mask: Array) -> frozenset[Square]:
    return frozenset((row, col) for row, col in np.argwhere(mask).tolist())


def _out_of_sight(square: Square, reading: Reading) -> bool:
    return Board(reading.shape).has(square) and not reading.visible[square]


def _could_be(letter: str, square: Square, reading: Reading) -> bool:
    """A blank is the easiest thing to see where there is none, so it must be the surer."""
    best, confidence = reading.tile_at(square)
    return best == letter or confidence < (_SURELY_BLANK if best == WILDCARD else SURE)


def _still_denied(
    denied: tuple[Tile, ...], reading: Reading, empty: frozenset[Square]
) -> tuple[Tile, ...]:
    """A denial has done its job once the square is seen empty, or another tile lands on it."""
    on_board = (tile for tile in without(denied, empty) if Board(reading.shape).has(tile.square))
    return tuple(tile for tile in on_board if _could_be(tile.letter, tile.square, reading))


def _gone(sitting: Sitting, reading: Reading, missing: frozenset[Square]) -> frozenset[Square]:
    """Accepted letters are locked, unless the last turn differs so much that it was relaid."""
    lay = sitting.last_lay.move.action if sitting.last_lay else None
    if not isinstance(lay, Lay):
        return missing
    # A letter that was corrected or guessed may differ from the camera's without having moved.
    watched = sitting.seen.witnessed & _where(reading.visible) & frozenset(sitting.laid)
    read = (tile for tile in lay.tiles if tile.square in watched and tile.sure and not tile.told)
    changed = {tile.square for tile in read if not _could_be(tile.letter, tile.square, reading)}
    relaid = len(changed | (missing & lay.letters.keys())) >= max(2, len(lay.tiles) / 2)
    return missing | changed if relaid else missing
